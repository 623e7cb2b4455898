/**
 * A lower bound on a schedule's last cycle, which often shows without any search that it cannot be shortened.
 *
 * Take the uses of a set of units that cannot come before some cycle (their head), and that are each followed by
 * at least so many cycles (their tail). The units serve only so many uses a cycle, so the schedule must have room
 * for the head, the queue and the tail (Carlier, "The one-machine sequencing problem", 1982).
 */
import type { Problem } from '../problem';
import { usageOf } from '../usage';
import type { Budget } from './budget';
import type { Advice, Frame } from './frame';
import { certainOffsets, offsetsIn, supplyOf } from './units';

/** `frame` is the flat frame that ends in cycle `last`. */
export function leastLastCycle(
  problem: Problem,
  frame: Frame,
  last: number,
  advice: Advice,
  budget: Budget,
): number {
  const { kinds, units } = usageOf(problem);
  let least = frame.earliest.reduce((a, b) => Math.max(a, b), 0);
  for (const set of [...units.map((unit) => [unit]), ...advice.unitSets]) {
    if (budget.isSpent()) break;
    const uses: { head: number; tail: number }[] = [];
    for (const kind of kinds)
      for (const offset of certainOffsets(offsetsIn(set, kind)))
        for (const op of kind.ops) {
          // The branch's window says nothing about what follows an operation.
          const tail = problem.closingBranch === undefined ? last - frame.latest[op] : 0;
          uses.push({ head: frame.earliest[op] + offset, tail: tail - offset });
        }
    uses.sort((a, b) => b.tail - a.tail);
    budget.spend(20 * (uses.length + kinds.length));
    const supply = supplyOf(problem, set);
    for (const head of new Set(uses.map((use) => use.head))) {
      if (budget.isSpent()) break;
      budget.spend(uses.length);
      for (let at = 0, queue = 0; at < uses.length; at++)
        if (uses[at].head >= head)
          least = Math.max(least, head + Math.floor(queue++ / supply) + uses[at].tail);
    }
  }
  return least;
}
