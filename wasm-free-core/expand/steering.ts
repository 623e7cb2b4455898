/** Describes the loop, before and after peeling, so that the interpreter can give it any trip count. */
import type { SteeredLoop } from '../execute/verdicts';
import { local } from '../ir/values';
import { assemble } from './assemble';
import type { Peeler } from './peel';
import type { Exit } from './plan';

export function steerOriginal({ blocks: { input, plan } }: Peeler, { landing, liveOuts }: Exit): SteeredLoop {
  return {
    fn: input.fn,
    tests: new Map([[plan.latch, { stay: input.header, leave: landing }]]),
    exit: landing,
    results: liveOuts,
  };
}

/** All the epilogs must have been peeled. Links the short trips if they are not linked yet. */
export function steerPipeline(peeler: Peeler, { landing }: Exit): SteeredLoop {
  const { blocks } = peeler;
  if (!blocks.linked) peeler.linkShortTrips();
  const { prologs, kernel, epilogs, exit } = blocks;
  const { fn, sourceOf } = assemble(peeler);
  const tests = new Map(
    [...prologs, kernel].map((block, index) => [
      sourceOf(block.label),
      {
        stay: (prologs.at(index + 1) ?? kernel).label,
        leave: (block === kernel ? epilogs[0] : blocks.partnerOf(block)).label,
      },
    ]),
  );
  return {
    fn,
    tests,
    exit: landing,
    results: [...(exit?.arrivals.values() ?? [])].map(({ phi }) => local(phi)),
  };
}
