import type { ScheduledLoop } from '../results';
import { rowOf, stageOf } from '../schedule/problem';
import { shortened } from './terminal-text';

const MAX_WIDTH = 108;
const MAX_CELL_WIDTH = 36;
const GAP = '  | ';

interface Column {
  readonly title: string;
  /** The operations of each row that has any. */
  readonly cells: Map<number, string[]>;
  width: number;
}

/** A column for each stage and a row for each cycle of the kernel. Stages that do not fit go on underneath. */
export function stageTable({ schedule, labels }: ScheduledLoop): string[] {
  const columns = new Map<number, Column>();
  labels.forEach((label, op) => {
    const [stage, row, text] = [
      stageOf(schedule, op),
      rowOf(schedule, op),
      shortened(label.text, MAX_CELL_WIDTH),
    ];
    const title = `stage ${stage}`;
    const column = columns.get(stage) ?? { title, cells: new Map<number, string[]>(), width: title.length };
    const cell = column.cells.get(row) ?? [];
    cell.push(text);
    column.cells.set(row, cell);
    column.width = Math.max(column.width, text.length);
    columns.set(stage, column);
  });

  const bands: Column[][] = [];
  let room = 0;
  for (const [, column] of [...columns].sort(([a], [b]) => a - b)) {
    if (room < column.width + GAP.length) {
      bands.push([]);
      room = MAX_WIDTH - 'cycle'.length;
    }
    bands[bands.length - 1].push(column);
    room -= column.width + GAP.length;
  }
  return bands.flatMap((band) => [...bandLines(band), '']);
}

function bandLines(columns: readonly Column[]): string[] {
  const line = (cycle: string, textOf: (column: Column) => string): string =>
    [cycle.padStart('cycle'.length), ...columns.map((column) => textOf(column).padEnd(column.width))]
      .join(GAP)
      .trimEnd();
  const rows = [...new Set(columns.flatMap(({ cells }) => [...cells.keys()]))].sort((a, b) => a - b);
  return [
    line('cycle', ({ title }) => title),
    ['cycle'.length, ...columns.map(({ width }) => width)].map((width) => '-'.repeat(width)).join('--+-'),
    ...rows.flatMap((row) => {
      const height = Math.max(...columns.map(({ cells }) => cells.get(row)?.length ?? 0));
      return Array.from({ length: height }, (_, index) =>
        line(index === 0 ? `${row}` : '', ({ cells }) => cells.get(row)?.at(index) ?? ''),
      );
    }),
  ];
}
