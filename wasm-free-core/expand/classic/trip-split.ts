/** How a run's iterations are shared between the pipeline and the original loop. */
import { factsAbout } from '../../analysis/loop-facts';
import type { TripCount } from '../../analysis/trip-count';
import type { Builder } from '../../ir/builder';
import { parseLayout } from '../../ir/layout';
import { type IntType, intType } from '../../ir/types';
import { type Value, intConstant } from '../../ir/values';
import { buildTrips } from '../../transform/materialize';
import type { ScheduledBody } from '../plan';

export const tripCountOf = ({
  fn,
  header,
  tripCount,
  layout = parseLayout(),
}: ScheduledBody): TripCount | undefined => factsAbout(fn, layout, header).tripCount ?? tripCount;

export interface Trips {
  /** It is 0 for the one count that its type is too narrow to hold. */
  readonly value: Value;
  readonly type: IntType;
}

/** The count as a value before the loop: what the hardware counter is `loaded` with, or else worked out afresh. */
export function tripsOf(builder: Builder, count: TripCount, loaded: Value | undefined): Trips {
  const type = loaded ? count.type : intType(Math.max(32, count.type.bits));
  const value = loaded && count.exact === undefined ? loaded : buildTrips(builder, count, type);
  return { value, type };
}

/** Whether there are at least `shortest` trips. It compares back edges, whose number never wraps. */
export function buildEnough(builder: Builder, { value, type }: Trips, shortest: number): Value {
  const backEdges = builder.binary('back.edges', 'sub', value, intConstant(type, 1));
  return builder.compare('long.enough', 'uge', backEdges, intConstant(type, shortest - 1));
}

/** For a run of at least `shortest` trips: the passes through the kernel, and the iterations that are left over. */
export function buildShares(
  builder: Builder,
  { value, type }: Trips,
  shortest: number,
  unroll: number,
): { passes: Value; leftover: Value } {
  const integer = (number: number): Value => intConstant(type, number);
  if (unroll === 1)
    return {
      passes: builder.binary('kernel.passes', 'sub', value, integer(shortest - 1)),
      leftover: integer(0),
    };
  const spare = builder.binary('spare', 'sub', value, integer(shortest));
  const further = builder.binary('further.passes', 'udiv', spare, integer(unroll));
  return {
    passes: builder.binary('kernel.passes', 'add', further, integer(1)),
    leftover: builder.binary('leftover', 'urem', spare, integer(unroll)),
  };
}
