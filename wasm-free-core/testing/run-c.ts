import { Bench } from '../execute/bench';
import { readC } from '../frontend/c';
import type { Module } from '../ir/module';
import { verifyFunction } from '../ir/verifier';

/** Reads C that a test expects to be right. Throws on an error, and on IR that is not valid. */
export function parseC(text: string): Module {
  const { module, diagnostics } = readC(text);
  const flaws = module?.functions.flatMap(verifyFunction) ?? diagnostics;
  if (!module || flaws.length > 0) throw new Error(flaws.map(({ message }) => message).join('\n'));
  return module;
}

/** What the function returns when its parameter `n` has this value, or why it halted. */
export function resultOf(module: Module, name: string, n = 0): unknown {
  const [fn] = module.functions.filter((each) => each.name === name);
  const input = { seed: 1, style: 'signed', pinned: new Map([['%n', n]]) } as const;
  const { fault, results } = new Bench(module, fn, false, 1).run(input, 1_000_000);
  return fault ? fault.message : results[0];
}
