/**
 * The shortest schedule at one II: ask for one that ends a cycle sooner than the best so far, until there is none.
 * Each question only adds to the one before, so a single formula serves, and keeps all that it has learnt.
 */
import type { Problem, Schedule } from '../problem';
import type { Budget } from './budget';
import { cyclesOf, lastCycleOf, startingAtZero } from './fit';
import { flatFrame, type Advice } from './frame';
import { Model } from './model';

/** Returns `schedule` itself if nothing shorter was found. */
export function shorten(
  problem: Problem,
  schedule: Schedule,
  advice: Advice,
  budget: Budget,
): { schedule: Schedule; shortest: boolean } {
  const { ii } = schedule;
  if (lastCycleOf(schedule) === 0) return { schedule, shortest: true };
  const frame = flatFrame(problem, ii, lastCycleOf(schedule) - 1, cyclesOf(schedule), budget);
  const model = Model.of(problem, frame, advice, budget);
  if (typeof model === 'string') return { schedule, shortest: model === 'impossible' };
  // Any schedule can be moved to start at 0, so this also spares the search its shifted copies.
  model.startAtZero();
  for (let best = schedule; ;) {
    const answer = model.solve(budget);
    if (answer !== 'found') return { schedule: best, shortest: answer === 'impossible' };
    best = startingAtZero(ii, model.placements());
    model.endBy(lastCycleOf(best) - 1);
  }
}
