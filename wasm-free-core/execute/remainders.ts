// A vector loop can go wrong for one remainder of its width alone, and only a count of many vectors reaches its kernel.
import type { Block } from '../ir/module';
import { listOf } from './data';

const MOST_LANES = 64;

/** The lanes of the widest vector that these blocks make. */
export const lanesOf = (blocks: readonly Block[]): number =>
  blocks
    .flatMap(({ instructions }) => instructions)
    .reduce(
      (most, { type }) => (type.kind === 'vector' ? Math.max(most, Math.min(type.lanes, MOST_LANES)) : most),
      1,
    );

/**
 * Every count of elements up to `trips` full vectors. In case the effort runs out, they come in rounds, each of which
 * has every number of trips and, between them, as many different remainders.
 */
export const elementCounts = (trips: number, lanes: number): number[] =>
  listOf(lanes, (round) => listOf(trips, (full) => full * lanes + 1 + ((round + full) % lanes))).flat();
