import type { CodeLine, PeelDetail } from '../../../wasm-free-core';

export type CodeRow =
  | { readonly kind: 'label'; readonly label: string }
  /** `was`: what a rewired line said before. */
  | { readonly kind: 'line' | 'was'; readonly line: CodeLine };

export function rowsOfLines(lines: readonly CodeLine[]): CodeRow[] {
  return lines.flatMap((line): CodeRow[] => {
    const row = { kind: 'line', line } as const;
    return line.before === undefined ? [row] : [{ kind: 'was', line }, row];
  });
}

export const rowsOfBlocks = (code: PeelDetail['code']): CodeRow[] =>
  code.flatMap(({ label, lines }): CodeRow[] => [{ kind: 'label', label }, ...rowsOfLines(lines)]);

const isChanged = (row: CodeRow | undefined): boolean => !!row && row.kind !== 'label' && !!row.line.change;

/** The first row of each run of changed rows. */
export const changeStarts = (rows: readonly CodeRow[]): number[] =>
  rows.flatMap((row, index) => (isChanged(row) && !isChanged(rows[index - 1]) ? [index] : []));

/** The row that best shows the step: where moved code left, or else the first change. */
export function mainChange(rows: readonly CodeRow[]): number | undefined {
  const moved = rows.findIndex((row) => row.kind === 'line' && row.line.change?.startsWith('moved'));
  return moved >= 0 ? moved : changeStarts(rows).at(0);
}
