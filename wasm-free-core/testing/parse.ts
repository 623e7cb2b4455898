import { positionsIn } from '../diagnostics';
import { readLlvm } from '../frontend/llvm';
import type { Module } from '../ir/module';

/** Reads LLVM IR that a test expects to be right. Throws on an error or a warning; a fragment's notes pass. */
export function parseModule(text: string): Module {
  const { module, diagnostics } = readLlvm(text);
  const problems = diagnostics.filter(({ severity }) => severity !== 'note');
  if (module && problems.length === 0) return module;
  const positionOf = positionsIn(text);
  const lines = problems.map(({ span, message }) => {
    const { line, column } = positionOf(span.start);
    return `${line}:${column}: ${message}`;
  });
  throw new Error(lines.join('\n'));
}
