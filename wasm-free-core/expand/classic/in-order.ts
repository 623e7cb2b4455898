/** What the classic and the unrolling expander share. They differ only in how many copies the kernel has. */
import { LIMITS } from '../../limits';
import { stageCount } from '../../schedule/problem';
import { counted } from '../../wording';
import type { Expanded } from '../expander';
import { type ScheduledBody, planExpansion } from '../plan';
import { type InOrderAssembly, assembleInOrder } from './assemble-in-order';
import { InOrderBlocks } from './in-order-blocks';
import { tripCountOf } from './trip-split';

/** Prologs and epilogs together hold S - 1 copies of the body, the kernel U, and the original loop one if it may run. */
export function operationsInOrder(
  { operations, schedule, knownTrips }: ScheduledBody,
  unroll: number,
): number {
  const shortest = stageCount(schedule) - 1 + unroll;
  const needsPlainLoop =
    knownTrips === undefined ? shortest > 1 : knownTrips < shortest || (knownTrips - shortest) % unroll > 0;
  return operations.length * (shortest + Number(needsPlainLoop));
}

export function refusalInOrder(body: ScheduledBody, unroll: number): string | undefined {
  const { sideExits, stages } = planExpansion(body);
  if (sideExits.length > 0)
    return `it has ${sideExits.length === 1 ? 'a side exit' : 'side exits'}, so its trip count is not known beforehand`;
  const count = tripCountOf(body);
  if (!count) return 'its trip count is not known beforehand';
  if (unroll > LIMITS.kernelCopies)
    return `its kernel would need ${unroll} copies, and the limit is ${LIMITS.kernelCopies}`;
  const shortest = stages - 1 + unroll;
  const most = Math.min(Number(count.most), body.knownTrips ?? Infinity);
  if (most < shortest)
    return `it makes at most ${counted(most, 'trip')}, and one pass through the pipeline takes ${shortest}`;
  const operations = operationsInOrder(body, unroll);
  return operations > LIMITS.expandedOperations
    ? `its code would have ${operations} operations, and the limit is ${LIMITS.expandedOperations}`
    : undefined;
}

/** For a loop that `refusalInOrder` accepts. */
export function layInOrder(body: ScheduledBody, unroll: number): InOrderAssembly & { blocks: InOrderBlocks } {
  const blocks = new InOrderBlocks(body, unroll);
  const [{ exit }, count] = [blocks.plan, tripCountOf(body)];
  if (!exit || !count) throw new Error(`the loop at %${body.header} has no trip count`);
  return { blocks, ...assembleInOrder(blocks, exit, count) };
}

export function expandInOrder(body: ScheduledBody, style: 'classic' | 'unroll', unroll: number): Expanded {
  const { fn, blocks, keepsPlainLoop } = layInOrder(body, unroll);
  return {
    fn,
    expansion: {
      style,
      ...(style === 'unroll' && { unroll }),
      ...(keepsPlainLoop && { plainLoop: body.header }),
      prologs: blocks.prologs.map(({ label }) => label),
      kernel: blocks.kernel.label,
      epilogs: blocks.epilogs.map(({ label, windows }) => ({
        block: label,
        stages: windows.flat().map(({ stage }) => stage),
      })),
      moves: [],
      sideExits: [],
    },
  };
}
