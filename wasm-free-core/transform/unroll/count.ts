/** How a trip count divides into trips of the unrolled loop and iterations that are left over. */
import type { LoopHints } from '../../analysis/loop-hints';
import type { TripCount } from '../../analysis/trip-count';
import type { Builder } from '../../ir/builder';
import { I32, I64, type IntType } from '../../ir/types';
import { type Value, intConstant } from '../../ir/values';
import { LIMITS } from '../../limits';
import { buildTrips } from '../materialize';

export interface Division {
  /** The trips of the unrolled loop, in a type that a hardware counter can take if the original's could. */
  readonly groups: Value;
  readonly type: IntType;
  /** Whether there is at least one, and whether iterations are left over. Constants if the count is. */
  readonly anyGroup: Value;
  readonly anyLeft: Value;
}

const holding = (most: bigint): IntType => (most < 1n << 32n ? I32 : I64);

export function divideCount(builder: Builder, count: TripCount, factor: number): Division {
  const wide = holding(count.most);
  const number = (value: number): Value => intConstant(wide, value);
  const trips = buildTrips(builder, count, wide);
  // 2 to the 64 trips read as 0, so where there may be that many we divide one group fewer.
  const mayWrap = count.most >= 1n << 64n;
  const dividend = builder.binary('trips.less', 'sub', trips, number(mayWrap ? factor : 0));
  const quotient = builder.binary('groups', 'udiv', dividend, number(factor));
  const all = builder.binary('groups', 'add', quotient, number(Number(mayWrap)));
  const type = holding(count.most / BigInt(factor));
  const groups = builder.resize('groups', all, type, false);
  const anyGroup = mayWrap
    ? builder.compare(
        'any.group',
        'uge',
        builder.binary('repeats', 'sub', trips, number(1)),
        number(factor - 1),
      )
    : builder.compare('any.group', 'ne', groups, intConstant(type, 0));
  const left = builder.binary('left', 'urem', dividend, number(factor));
  return { groups, type, anyGroup, anyLeft: builder.compare('any.left', 'ne', left, number(0)) };
}

/** What was known of the number of trips, for the unrolled loop. Without a count, its last trip may be a partial one. */
export function dividedHints(hints: LoopHints, count: TripCount | undefined, factor: number): LoopHints {
  const isShort = count && count.exact === undefined && count.most <= (hints.mostTrips ?? LIMITS.cycles);
  const [leastTrips, mostTrips] = [hints.leastTrips, isShort ? Number(count.most) : hints.mostTrips].map(
    (trips) => trips && Math.max(1, (count ? Math.floor : Math.ceil)(trips / factor)),
  );
  return { ...hints, leastTrips, mostTrips };
}
