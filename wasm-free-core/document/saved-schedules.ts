import type { Analysis } from '../results';
import type { SavedSchedule } from './document';

/** The schedules on screen, in the form in which a document keeps them. */
export function savedSchedulesOf(analysis: Analysis): SavedSchedule[] {
  return analysis.loops
    .filter((loop) => loop.status !== 'declined')
    .map(({ id, problem, schedule }) => ({
      loop: id,
      ii: schedule.ii,
      placements: schedule.placements.map(({ cycle, alternative }, op) => [
        problem.ops[op].id,
        cycle,
        alternative,
      ]),
    }));
}
