import type { Options } from '../document/document';
import type { Problem } from '../schedule/problem';
import type { SolveOptions } from '../schedule/scheduler';

/** An order that names none of a loop's operations is meant for another loop. */
function orderFor({ ops }: Problem, order: Options['order']): number[] | undefined {
  if (order === undefined) return undefined;
  const indexOf = new Map(ops.map(({ id }, op) => [id, op]));
  const named = order === 'source' ? [...ops.keys()] : order.flatMap((id) => indexOf.get(id) ?? []);
  return named.length > 0 ? [...new Set([...named, ...ops.keys()])] : undefined;
}

export const solveOptionsFor = (
  problem: Problem,
  { scheduler, ii, iiMayFail, effort, order }: Options,
): SolveOptions => ({
  scheduler,
  ii,
  iiMayFail,
  effort,
  order: orderFor(problem, order),
});
