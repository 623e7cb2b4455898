/** A unit's demand, stacked row by row into a column for each of its copies. */
import type { ResourceBound } from '../../../wasm-free-core';

export interface StackCell {
  readonly op: number;
  /** Which of the operation's `cycles` on this unit it is, from 1. */
  readonly nth: number;
  readonly cycles: number;
  readonly row: number;
  readonly column: number;
}

/** `demands` holds each operation's share. This is a count, and no schedule: any order gives the same height. */
export function stackCells({ ops, supply }: ResourceBound, demands: readonly number[]): StackCell[] {
  return ops
    .flatMap((op, place) =>
      Array.from({ length: demands[place] }, (_, cycle) => ({ op, nth: cycle + 1, cycles: demands[place] })),
    )
    .map((cell, index) => ({ ...cell, row: Math.floor(index / supply), column: index % supply }));
}
