import type { Limit } from '../../../wasm-free-core';

const USUAL_BARS = 5;
const MAX_BARS = 16;

/** Those that bind, and then the longest of the rest while there is room. */
export const limitsWithBars = (limits: readonly Limit[]): Limit[] =>
  limits.filter(({ binds }, index) => binds || index < USUAL_BARS).slice(0, MAX_BARS);

/** The length of a bar, where the II line is at 1. */
export const shareOf = ({ need, per }: Limit, ii: number): number => Math.max(need, 0) / per / ii;
