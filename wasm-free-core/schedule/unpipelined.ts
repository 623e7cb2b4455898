/**
 * One iteration at a time: list scheduling, the greatest height first. The next iteration begins when every result
 * is ready, every unit is free and every loop-carried edge allows it, so this is a legal modulo schedule of one stage.
 */
import { graphOf, pathLengths } from './graph';
import type { Placement, Problem, Schedule } from './problem';
import { ReservationTable } from './reservation-table';

/** Idle rows are added to reach `leastIi`. Every operation must have an alternative that fits the machine. */
export function scheduleUnpipelined(problem: Problem, leastIi = 1): Schedule {
  const { ops, edges, closingBranch } = problem;
  const { forward, backward } = graphOf(problem);
  const heights = pathLengths(backward);
  const table = new ReservationTable(problem, Infinity);
  const readyAt = ops.map(() => 0);

  // The branch of the previous iteration issued in cycle -1, however long an iteration turns out to be.
  if (closingBranch !== undefined)
    for (const { to, latency, distance } of forward.edges[closingBranch])
      if (distance === 1) readyAt[to] = Math.max(readyAt[to], latency - 1);

  const body = [...ops.keys()].filter((op) => op !== closingBranch).sort((a, b) => heights[b] - heights[a]);
  for (const op of closingBranch === undefined ? body : [...body, closingBranch]) {
    const cycle = table.placeBetween(op, readyAt[op], Infinity) ?? readyAt[op];
    for (const { to, latency, distance } of forward.edges[op])
      if (distance === 0) readyAt[to] = Math.max(readyAt[to], cycle + Math.max(latency, 0));
  }

  const placements = table.placements();
  let ii = leastIi;
  placements.forEach((placement, op) => {
    ii = Math.max(ii, op === closingBranch ? placement.cycle + 1 : endOf(problem, op, placement));
  });
  for (const { from, to, latency, distance } of edges)
    if (distance > 0)
      ii = Math.max(ii, Math.ceil((placements[from].cycle + latency - placements[to].cycle) / distance));
  return closingBranch === undefined
    ? { ii, placements }
    : closeWithBranch(problem, closingBranch, { ii, placements });
}

/** The first cycle in which the operation has its result and holds nothing. */
function endOf({ ops }: Problem, op: number, { cycle, alternative }: Placement): number {
  const { latency, uses } = ops[op];
  return (
    cycle + uses[alternative].reduce((end, { offset }) => Math.max(end, offset + 1), Math.max(latency, 1))
  );
}

/** Moves the branch down to the last row, or to a new row if the last has no room for it. */
function closeWithBranch(problem: Problem, branch: number, { ii, placements }: Schedule): Schedule {
  const table = new ReservationTable(problem, Infinity);
  placements.forEach((placement, op) => op !== branch && table.hold(op, placement));
  const cycle = table.placeBetween(branch, ii - 1, Infinity) ?? ii;
  return { ii: cycle + 1, placements: table.placements() };
}
