import { iterativeScheduler } from './iterative';
import { lamScheduler } from './lam';
import type { Problem } from './problem';
import type { Scheduler, SolveOptions } from './scheduler';
import { swingScheduler } from './swing';
import { swingOrderOf } from './swing-order';

/** The heuristic that the options ask for. The exact search starts from what swing finds. */
export function schedulerFor(problem: Problem, { scheduler = 'swing', order }: SolveOptions): Scheduler {
  if (scheduler === 'iterative') return iterativeScheduler(problem, order);
  if (scheduler === 'lam') return lamScheduler(problem);
  return swingScheduler(problem, swingOrderOf(problem), scheduler === 'swing' ? order : undefined);
}
