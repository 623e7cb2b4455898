import type { Options } from '../../document/document';

/** How many iterations become one, and how many partial results each accumulator gets. `parts` divides `factor`. */
export interface Request {
  readonly factor: number;
  readonly parts: number;
}

export function requestOf({ unroll = 1, splitAccumulators: parts = 1 }: Options): Request {
  return { factor: unroll % parts === 0 ? unroll : parts, parts };
}

export const NO_FACTOR = 'No number of iterations was given, so nothing is unrolled. Give one with --unroll.';

export const NOTHING_UNROLLED = { loopsUnrolled: 0, accumulatorsSplit: 0, floatAccumulatorsSplit: 0 };
