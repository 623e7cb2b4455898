/** What Rau's and Lam's schedulers both ask of the operations placed so far. */
import type { Effort } from './effort';
import { delayOf, graphOf } from './graph';
import type { Problem, Schedule } from './problem';
import type { ReservationTable } from './reservation-table';

/** The first cycle, from 0, that the placed predecessors of `op` allow. */
export function earliestStart(
  problem: Problem,
  table: ReservationTable,
  op: number,
  ii: number,
  effort: Effort,
): number {
  const incoming = graphOf(problem).backward.edges[op];
  effort.steps += incoming.length + 1;
  return incoming.reduce(
    (start, edge) => Math.max(start, (table.cycleOf(edge.from) ?? -Infinity) + delayOf(edge, ii)),
    0,
  );
}

/** The schedule in a full table, moved so that it begins in cycle 0. */
export function scheduleIn(table: ReservationTable, ii: number): Schedule {
  const placements = table.placements();
  const first = placements.reduce((least, { cycle }) => Math.min(least, cycle), Infinity);
  return {
    ii,
    placements: placements.map(({ cycle, alternative }) => ({ cycle: cycle - first, alternative })),
  };
}
