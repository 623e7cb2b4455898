import type { LocatedDiagnostic } from '../diagnostics';
import { counted } from '../wording';
import { printable, shortened } from './terminal-text';

const MAX_SHOWN = 50;
const MAX_MESSAGE_LENGTH = 1000;
/** How much of a long line is shown on each side of the caret. */
const CONTEXT = 80;

/** Each as `file:line:column: error: message`, then its line of the source and a caret. */
export function formatDiagnostics(
  diagnostics: readonly LocatedDiagnostic[],
  source: string,
  fileName: string,
): string {
  // Warnings must not crowd out the error that stopped the run.
  const errorsFirst = diagnostics.toSorted(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  );
  const shown = new Set(errorsFirst.slice(0, MAX_SHOWN));
  const lines = diagnostics
    .filter((diagnostic) => shown.has(diagnostic))
    .flatMap((diagnostic) => {
      const { line, column, severity, message } = diagnostic;
      return [
        `${fileName}:${line}:${column}: ${severity}: ${shortened(message, MAX_MESSAGE_LENGTH)}`,
        ...excerpt(diagnostic, source),
      ];
    });
  if (diagnostics.length > shown.size)
    lines.push(`${counted(diagnostics.length - shown.size, 'more diagnostic')} not shown`);
  return lines.map((line) => `${printable(line)}\n`).join('');
}

function excerpt({ span, column }: LocatedDiagnostic, source: string): string[] {
  // It is about the settings or the text as a whole, so a caret would blame an innocent first line.
  if (span.end === 0) return [];
  const reach = Math.min(column - 1, CONTEXT);
  const before = (reach < column - 1 ? '…' : '') + source.slice(span.start - reach, span.start);
  const [rest] = source.slice(span.start, span.start + CONTEXT + 1).split(/[\r\n]/);
  if ((before + rest).trim() === '') return [];
  const width = Math.min(span.end - span.start, rest.length, CONTEXT);
  return [before + shortened(rest, CONTEXT), ' '.repeat([...before].length) + '^'.padEnd(width, '~')];
}
