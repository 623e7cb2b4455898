/** A problem in, a checked schedule out: bounds, order, placement. */
import { Declined } from '../diagnostics';
import { LIMITS } from '../limits';
import { computeBounds } from './bounds';
import { checkSchedule, describeViolation } from './check';
import { overdrawnUse, stageCount, type Problem, type Schedule } from './problem';
import { describeBound, searchOnly, searchUpward, type Found } from './search';
import type { Solution } from './solution';
import { swingScheduler } from './swing';
import { orderForSwing } from './swing-order';
import { scheduleUnpipelined } from './unpipelined';
import { usageOf } from './usage';
import { findWaits } from './waits';

export interface SolveOptions {
  /** Try this II only. */
  readonly ii?: number;
  /** A legal schedule to use in place of the scheduler's. */
  readonly saved?: Schedule;
}

/** Runs a pass, so that the caller can time it. */
export type Timed = <T>(pass: 'bounds' | 'order' | 'schedule', run: () => T) => T;

/** Throws `Declined` where there is no schedule to show. */
export function solve(
  problem: Problem,
  options: SolveOptions = {},
  timed: Timed = (_, run) => run(),
): Solution {
  const bounds = timed('bounds', () => {
    refuseMisfits(problem);
    return computeBounds(problem);
  });
  const leastIi = Math.max(bounds.resMii, bounds.recMii);
  if (leastIi > LIMITS.cycles)
    throw new Declined(
      `II is limited to ${LIMITS.cycles}, which is below ${describeBound(problem, bounds)}.`,
    );

  const swing = timed('order', () => orderForSwing(problem));

  return timed('schedule', () => {
    const { ii, saved } = options;
    const unpipelined = checked(problem, scheduleUnpipelined(problem));
    const search = { problem, bounds, unpipelined, scheduler: swingScheduler(problem, swing) };
    let found: Found | undefined;
    let schedule: Schedule;
    try {
      found = ii === undefined ? searchUpward(search) : searchOnly(search, ii);
      schedule = saved && !isSame(saved, found.schedule) ? saved : found.schedule;
    } catch (error) {
      // A saved schedule stands even where the heuristic finds none.
      if (!saved || !(error instanceof Declined)) throw error;
      schedule = saved;
    }
    const isOurs = schedule === found?.schedule;
    return {
      bounds,
      swing,
      placementOrder: isOurs ? found?.order : undefined,
      failures: found?.failures.filter((failure) => failure.ii < schedule.ii) ?? [],
      schedule: checked(problem, schedule),
      stages: stageCount(schedule),
      optimal: schedule.ii === leastIi,
      origin: isOurs ? 'scheduler' : 'saved',
      unpipelined,
      waits: findWaits(problem, schedule),
    };
  });
}

function refuseMisfits(problem: Problem): void {
  for (const { uses, ops } of usageOf(problem).kinds) {
    const { id } = problem.ops[ops[0]];
    const unknown = uses.flat().find(({ unit }) => !problem.units.get(unit));
    if (unknown) throw new Declined(`${id} names the unit ${unknown.unit}, which the machine does not have.`);
    const overdrawn = uses.map((alternative) => overdrawnUse(alternative, problem.units));
    if (overdrawn.includes(undefined)) continue;
    const units = [...new Set(overdrawn.map((use) => use?.unit))].join(' or ');
    throw new Declined(`${id} fits nowhere: in one cycle it needs more of ${units} than the machine has.`);
  }
}

function checked(problem: Problem, schedule: Schedule): Schedule {
  const violation = checkSchedule(problem, schedule).at(0);
  if (violation)
    throw new Error(`The scheduler made an illegal schedule. ${describeViolation(problem, violation)}`);
  return schedule;
}

const isSame = (a: Schedule, b: Schedule): boolean =>
  a.ii === b.ii &&
  a.placements.every(
    ({ cycle, alternative }, op) =>
      cycle === b.placements[op].cycle && alternative === b.placements[op].alternative,
  );
