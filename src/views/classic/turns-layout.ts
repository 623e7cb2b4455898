/** Where lifetimes are drawn: along one iteration, or round the unrolled kernel with a row for each register. */
import { shortened, stageOf, type ScheduledLoop, type TurningValue } from '../../../wasm-free-core';
import { clamp, type Rect, type Size } from '../drawing/geometry';

/** Which of a value's registers a copy of the kernel writes. Iteration k uses register k, modulo their number. */
export const turnIn = (
  { stages, schedule }: ScheduledLoop,
  { op, turns }: TurningValue,
  copy: number,
): number => (stages - 1 + copy - stageOf(schedule, op)) % turns;

export const registerName = ({ name, turns }: TurningValue, turn: number, room: number): string =>
  `${shortened(name, room)}${turns > 1 ? ` #${turn}` : ''}`;

export interface Bar extends Rect {
  readonly key: string;
  readonly value: TurningValue;
  readonly copy: number;
  /** The part that is read in the next pass. */
  readonly wraps: boolean;
}

export interface TurnsLayout {
  readonly width: number;
  readonly height: number;
  readonly left: number;
  readonly rowHeight: number;
  /** The width of II cycles, and how many such windows there are. */
  readonly window: number;
  readonly windows: number;
  readonly rows: readonly { readonly value: TurningValue; readonly turn: number; readonly y: number }[];
  readonly bars: readonly Bar[];
  readonly omitted: number;
}

export const HEAD = 24;
const [NAMES, FORMULAS, FOOT] = [190, 170, 22];
const MOST_BARS = 400;

export function layTurns(
  loop: ScheduledLoop,
  all: readonly TurningValue[],
  unrolled: boolean,
  box: Size,
): TurnsLayout {
  const { ii } = loop.schedule;
  const unroll = loop.expansion?.unroll ?? 1;
  const wanted = unrolled ? all.filter(({ turns }) => turns > 1) : all;
  const values = wanted.slice(0, Math.ceil(MOST_BARS / Math.max(unroll, 8)));
  const windows = unrolled ? unroll : Math.max(1, ...values.map(({ dies }) => Math.ceil(dies / ii)));
  const right = unrolled ? 24 : FORMULAS;
  const window = Math.max(26, (box.width - NAMES - right) / windows);
  const turnsOf = ({ turns }: TurningValue): number => (unrolled ? turns : 1);
  const count = values.reduce((sum, value) => sum + turnsOf(value), 0);
  const rowHeight = clamp(Math.floor((box.height - HEAD - FOOT) / count), 17, 40);
  const rows = values
    .flatMap((value) => Array.from({ length: turnsOf(value) }, (_, turn) => ({ value, turn })))
    .map((row, index) => ({ ...row, y: HEAD + index * rowHeight }));

  const bars = values.flatMap((value) => {
    const first = rows.findIndex((row) => row.value === value);
    const bar = (copy: number, from: number, to: number, wraps: boolean): Bar => ({
      key: `${all.indexOf(value)} ${copy} ${wraps}`,
      value,
      copy,
      wraps,
      x: NAMES + (from * window) / ii,
      y: rows[first + (unrolled ? turnIn(loop, value, copy) : 0)].y + 2,
      width: Math.max(2, ((to - from) * window) / ii - 2),
      height: rowHeight - 4,
    });
    if (!unrolled) return [bar(0, value.born, value.dies, false)];
    return Array.from({ length: unroll }, (_, copy) => {
      const from = copy * ii + (value.born % ii);
      const [to, end] = [from + value.dies - value.born, unroll * ii];
      return [bar(copy, from, Math.min(to, end), false), ...(to > end ? [bar(copy, 0, to - end, true)] : [])];
    }).flat();
  });
  return {
    width: NAMES + windows * window + right,
    height: HEAD + count * rowHeight + FOOT,
    left: NAMES,
    rowHeight,
    window,
    windows,
    rows,
    bars,
    omitted: wanted.length - values.length,
  };
}
