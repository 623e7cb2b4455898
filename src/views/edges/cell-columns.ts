/** Two walks through one array, as columns of cells. Iterations count from 0. */
import { pairs, range, sort } from 'd3-array';
import type { Walk } from '../../../wasm-free-core';

export interface CellColumn {
  readonly name: string;
  /** The iterations in which each end of the edge touches it: `3`, `2–3`, `all`, or nothing. */
  readonly from: string;
  readonly to: string;
  /** The source touches it in iteration 0, and the target `distance` iterations later. */
  readonly meets: boolean;
}

const MAX_COLUMNS = 9;
const MAX_UNBROKEN_DISTANCE = 4;
const GAP: CellColumn = { name: '…', from: '', to: '', meets: false };

/** The first and the last iteration that touch a byte from `low` up to `high`. */
function touching({ offset, stride, size }: Walk, low: number, high: number): [number, number] | undefined {
  const [after, before] = [low - offset - size, high - offset];
  if (stride === 0) return after < 0 && before > 0 ? [0, Infinity] : undefined;
  const [a, b] = sort([after / stride, before / stride]);
  const [first, last] = [Math.max(Math.floor(a) + 1, 0), Math.ceil(b) - 1];
  return first <= last ? [first, last] : undefined;
}

function iterationsText(span: [number, number] | undefined): string {
  if (!span) return '';
  const [first, last] = span;
  return last === Infinity ? 'all' : first === last ? `${first}` : `${first}–${last}`;
}

function cellName(from: Walk, to: Walk, low: number, high: number): string {
  const { array, elementSize } = from;
  const [first, last] = [low / elementSize, high / elementSize - 1];
  if (array === undefined || to.elementSize !== elementSize || ![first, last].every(Number.isInteger))
    return `${low < 0 ? '' : '+'}${low} B`;
  return `${array}[${first === last ? first : `${first}…${last}`}]`;
}

export function cellColumns(from: Walk, to: Walk, distance: number): CellColumn[] {
  const iterations =
    distance <= MAX_UNBROKEN_DISTANCE ? range(Math.max(distance + 2, 4)) : [0, 1, distance, distance + 1];
  const drawn = [from, to].flatMap(({ offset, stride, size }) =>
    iterations.map((k) => ({ low: offset + k * stride, high: offset + k * stride + size })),
  );
  const borders = sort(new Set(drawn.flatMap(({ low, high }) => [low, high])));
  const columns = pairs(borders).map(([low, high]): CellColumn => {
    const isDrawn = drawn.some((cell) => cell.low < high && low < cell.high);
    if (!isDrawn && high - low > from.elementSize) return GAP;
    const [source, target] = [touching(from, low, high), touching(to, low, high)];
    return {
      name: cellName(from, to, low, high),
      from: iterationsText(source),
      to: iterationsText(target),
      meets: source?.[0] === 0 && target !== undefined && target[0] <= distance && distance <= target[1],
    };
  });
  // Where there are too many, keep the meeting in view, and the side on which the walks begin.
  const meeting = columns.findIndex(({ meets }) => meets);
  const first =
    from.stride < 0 ? Math.min(meeting - 1, columns.length - MAX_COLUMNS) : meeting + 2 - MAX_COLUMNS;
  return columns.slice(Math.max(first, 0)).slice(0, MAX_COLUMNS);
}

/** The worst that two unknown addresses could do: meet at the edge's distance. */
export const doubtfulColumns = (distance: number): CellColumn[] =>
  range(-Math.min(distance, 1), 4).map((k) => ({
    name: k === 0 ? 'same cell?' : '',
    from: k < 0 ? '' : `${k}`,
    to: `${k + distance}`,
    meets: k === 0,
  }));
