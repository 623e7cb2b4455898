/**
 * The papers assume a loop that counts in hardware. Without one, the closing branch must issue in cycle II - 1 of a
 * schedule that begins in cycle 0. Both ends are fixed first, which gives all that leads to them a deadline.
 */
import type { Effort } from './effort';
import { graphOf } from './graph';
import { LongestPaths } from './longest-paths';
import type { Problem } from './problem';
import type { ReservationTable } from './reservation-table';
import type { ScanRule, Watcher } from './watcher';
import { closingChain } from './windows';

export interface KernelEnds {
  /** The closing branch and the operation that opens cycle 0. Empty where the loop has no such branch. */
  readonly pinned: readonly number[];
  /** For each operation, the last cycle that the pinned ones leave it. Infinite if it leads to neither. */
  readonly deadlines: Float64Array;
}

/** Books both ends in `table`. Undefined if this II has no room for them. */
export function fixKernelEnds(
  problem: Problem,
  ii: number,
  table: ReservationTable,
  effort: Effort,
  watcher?: Watcher,
): KernelEnds | undefined {
  const { forward, backward } = graphOf(problem);
  const [earliest, latest] = [forward, backward].map((way) => new LongestPaths(way, ii, { effort }));
  const ends = { pinned: [] as number[], deadlines: latest.cycles };
  const branch = problem.closingBranch;
  if (branch === undefined) return ends;

  const pin = (op: number, cycle: number, rule: ScanRule): boolean => {
    watcher?.beginTurn(op, { rule, start: cycle, direction: 1, limits: () => [] });
    if (earliest.settle()[op] > cycle || table.placeBetween(op, cycle, cycle) === undefined) return false;
    ends.pinned.push(op);
    earliest.set(op, cycle);
    latest.set(op, cycle);
    latest.settle();
    return true;
  };
  for (const op of problem.ops.keys()) earliest.set(op, 0);
  if (!pin(branch, ii - 1, 'closes-kernel')) return undefined;
  const openers = closingChain(problem)
    .filter((op) => op !== branch)
    .sort((a, b) => ends.deadlines[a] - ends.deadlines[b] || a - b);
  return ii === 1 || openers.some((op) => pin(op, 0, 'opens-kernel')) ? ends : undefined;
}
