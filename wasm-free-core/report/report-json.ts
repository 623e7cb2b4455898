/** The report as text: indented JSON, with one line for each operation, edge and placement. */
import type { Report } from './report';

/** Each with its depth. */
const TABLES = ['3 ops', '3 edges', '4 attributes', '4 placements'];
const DEEPEST_TABLE_OWNER = 3;
const ROWS_AT_ONCE = 200;
const LEAST_PIECE = 16_000;

/** The quote that follows opens a key, so this is in no string: after a closing quote comes one of `,:}]`. */
const END_OF_ROW = /\},(?=\{?"[^,:}\]])/g;

const newLine = (depth: number): string => `\n${'  '.repeat(depth)}`;

type Write = (text: string) => void;

function writeTable(rows: object, depth: number, write: Write): void {
  const lineStart = newLine(depth + 1);
  const linesOf = (some: object): string =>
    JSON.stringify(some).slice(1, -1).replace(END_OF_ROW, `},${lineStart}`);
  if (!Array.isArray(rows)) {
    const lines = linesOf(rows);
    return write(lines ? `{${lineStart}${lines}${newLine(depth)}}` : '{}');
  }
  for (let first = 0; first < rows.length; first += ROWS_AT_ONCE)
    write((first === 0 ? '[' : ',') + lineStart + linesOf(rows.slice(first, first + ROWS_AT_ONCE)));
  write(rows.length > 0 ? `${newLine(depth)}]` : '[]');
}

const plain = (value: unknown, depth: number): string =>
  typeof value === 'object'
    ? JSON.stringify(value, null, 2).replaceAll('\n', newLine(depth))
    : (JSON.stringify(value) ?? 'null');

function writeIndented(value: unknown, depth: number, write: Write): void {
  if (typeof value !== 'object' || value === null || depth > DEEPEST_TABLE_OWNER)
    return write(plain(value, depth));
  const isList = Array.isArray(value);
  const [open, close] = isList ? '[]' : '{}';
  const entries: [string, unknown][] = Object.entries(value).filter(
    ([, part]) => isList || part !== undefined,
  );
  entries.forEach(([key, part], index) => {
    write(`${index === 0 ? open : ','}${newLine(depth + 1)}${isList ? '' : `${JSON.stringify(key)}: `}`);
    if (part && TABLES.includes(`${depth + 1} ${key}`)) writeTable(part, depth + 1, write);
    else writeIndented(part, depth + 1, write);
  });
  write((entries.length > 0 ? newLine(depth) : open) + close);
}

/** In pieces, so that a long report is never one string, and its reader can start before its writer ends. */
export function writeReportJson(report: Report, write: Write): void {
  let held = '';
  writeIndented(report, 0, (text) => {
    held += text;
    if (held.length < LEAST_PIECE) return;
    write(held);
    held = '';
  });
  write(`${held}\n`);
}

export function reportJson(report: Report): string {
  const pieces: string[] = [];
  writeReportJson(report, (piece) => pieces.push(piece));
  return pieces.join('');
}
