/** The geometry of the Registers chapter, in cycles and lines. */
import type { ScheduledLoop } from '../../../wasm-free-core';

const MAX_BARS = 60;
export const MAX_LAPS = 12;
const MAX_TICKS = 24;
/** Longer numbers need more room. */
const MAX_TICK_DIGITS = 48;

/** A part of a lifetime that lies in one stage and one lap, so that it folds in one piece. */
export interface Piece {
  readonly from: number;
  readonly length: number;
  readonly stage: number;
  /** How many whole IIs the value has lived before it. From lap 1 on, its next self is alive too. */
  readonly lap: number;
}

export interface Bar {
  readonly value: number;
  readonly born: number;
  readonly dies: number;
  readonly laps: number;
  readonly pieces: readonly Piece[];
}

export function piecesOf(born: number, dies: number, ii: number): Piece[] {
  const pieces: Piece[] = [];
  const end = Math.min(dies, born + MAX_LAPS * ii);
  for (let from = born; from < end;) {
    const [stage, lap] = [Math.floor(from / ii), Math.floor((from - born) / ii)];
    const to = Math.min(end, (stage + 1) * ii, born + (lap + 1) * ii);
    pieces.push({ from, length: to - from, stage, lap });
    from = to;
  }
  return pieces;
}

/** The longest-lived values, by file and then by birth, and how many were left out. */
export function barsOf({ registers: { use, lifetimes }, schedule: { ii } }: ScheduledLoop): {
  bars: Bar[];
  hidden: number;
} {
  const all = lifetimes.flatMap((lifetime, value) =>
    use.values[value].kind === 'invariant' ? [] : [{ ...lifetime, value }],
  );
  const bars = all
    .sort((a, b) => b.dies - b.born - (a.dies - a.born))
    .slice(0, MAX_BARS)
    .sort(
      (a, b) => use.values[a.value].file - use.values[b.value].file || a.born - b.born || a.value - b.value,
    )
    .map(({ value, born, dies }) => ({
      value,
      born,
      dies,
      laps: Math.ceil((dies - born) / ii),
      pieces: piecesOf(born, dies, ii),
    }));
  return { bars, hidden: all.length - bars.length };
}

/** Runs of cycles, each with one label, few enough for the labels to be read. */
export function ticksOf(cycles: number): { from: number; length: number }[] {
  const step = Math.ceil(cycles / Math.min(MAX_TICKS, MAX_TICK_DIGITS / String(cycles - 1).length));
  return Array.from({ length: Math.ceil(cycles / step) }, (_, tick) => ({
    from: tick * step,
    length: Math.min(step, cycles - tick * step),
  }));
}
