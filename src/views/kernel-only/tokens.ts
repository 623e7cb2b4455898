import type { RotatingValue } from '../../../wasm-free-core';

/** One iteration's instance of a value. It keeps its `iteration` as it moves from register to register. */
export interface Token {
  /** Negative for a value that is set before the loop. */
  readonly iteration: number;
  /** The stage that its iteration is in. */
  readonly column: number;
}

/** What a value's registers hold during a pass, which counts from 0. */
export function tokensOf({ stage, registers, seeds }: RotatingValue, pass: number, trips: number): Token[] {
  return registers
    .map((_, step) => ({ iteration: pass - stage - step, column: stage + step }))
    .filter(({ iteration }) => iteration >= -seeds && iteration < trips);
}

/** A value that is carried may be read after the last stage of its own iteration. */
export const columnsOf = (values: readonly RotatingValue[], stages: number): number =>
  Math.max(stages, ...values.map(({ stage, registers }) => stage + registers.length));
