import type { PeeledBlock, StageCopy } from './steps';

/** One stage of one iteration, and when it runs. */
export interface StageRun {
  readonly copy: StageCopy;
  readonly block: string;
  readonly iteration: number;
  /** It begins in cycle `window * ii`. */
  readonly window: number;
}

/** The way that one trip count takes through the blocks of a step. */
export interface Route {
  /** In order; only the kernel, or the loop before it is rewritten, has more than one pass. */
  readonly visits: readonly { readonly block: PeeledBlock; readonly passes: number }[];
  readonly runs: readonly StageRun[];
  /** The whole run takes this many times II cycles. */
  readonly windows: number;
}

/** The short trip that joins the chain of epilogs at this one. */
export const tripsEntering = (epilog: number, stages: number): number => stages - 1 - epilog;

/** A trip too short for the kernel leaves prolog n-1 for epilog S-1-n, whether or not that link exists yet. */
export function passesThrough({ role, index }: PeeledBlock, stages: number, trips: number): number {
  if (role === 'entry' || role === 'exit') return 1;
  if (role === 'prolog') return index < trips ? 1 : 0;
  if (role === 'epilog') return tripsEntering(index, stages) <= trips ? 1 : 0;
  return role === 'loop' ? trips : Math.max(0, trips - (stages - 1));
}

/** The iteration that a copy works on in its block's first pass. Outside 0..n-1, this trip has no work for it. */
export function firstIteration(
  { role, index }: PeeledBlock,
  { age }: StageCopy,
  stages: number,
  trips: number,
): number {
  if (role === 'loop') return 0;
  if (role === 'prolog') return index - age;
  return (role === 'kernel' ? stages : trips) - 1 - age;
}

/** The copies that a short trip needs but jumps over, window by window. The stage moves leave none. */
export const skippedWindows = (
  blocks: readonly PeeledBlock[],
  stages: number,
  trips: number,
): StageCopy[][] =>
  blocks
    .filter((block) => block.role === 'epilog' && passesThrough(block, stages, trips) === 0)
    .flatMap(({ windows }) => windows.map((copies) => copies.filter(({ age }) => age < trips)))
    .filter((copies) => copies.length > 0);

/** While blocks are still being peeled, the route has gaps where the missing ones will be. */
export function routeOf(blocks: readonly PeeledBlock[], stages: number, trips: number): Route {
  const visits = blocks
    .map((block) => ({ block, passes: passesThrough(block, stages, trips) }))
    .filter(({ passes }) => passes > 0);
  const runs: StageRun[] = [];
  let window = 0;
  for (const { block, passes } of visits) {
    if (block.role === 'kernel') window = stages - 1;
    if (block.role === 'epilog') window = Math.max(window, trips);
    for (let pass = 0; pass < passes; pass++) {
      for (const copies of block.windows) {
        for (const copy of copies)
          runs.push({
            copy,
            block: block.label,
            iteration: firstIteration(block, copy, stages, trips) + pass,
            window,
          });
        window++;
      }
    }
  }
  return { visits, runs, windows: window };
}
