/** Describes the loop, before and after peeling, so that the interpreter can give it any trip count. */
import type { SteeredLoop } from '../execute/verdicts';
import { local } from '../ir/values';
import { assemble } from './assemble';
import type { Peeler } from './peel';

export function steerOriginal({ blocks: { input, plan } }: Peeler): SteeredLoop {
  const tests = new Map([[input.header, { stay: input.header, leave: plan.exit }]]);
  return { fn: input.fn, tests, exit: plan.exit, results: plan.liveOuts };
}

/** All the epilogs must have been peeled. Links the short trips if they are not linked yet. */
export function steerPipeline(peeler: Peeler): SteeredLoop {
  if (!peeler.linked) peeler.linkShortTrips();
  const { prologs, kernel, epilogs, exit, plan } = peeler.blocks;
  const beginning = [...prologs, kernel];
  const tests = new Map(
    beginning.map(({ label }, index) => [
      label,
      {
        stay: (beginning[index + 1] ?? kernel).label,
        leave: epilogs[Math.max(0, epilogs.length - 1 - index)].label,
      },
    ]),
  );
  const results = [...(exit?.arrivals.values() ?? [])].map(({ phi }) => local(phi));
  return { fn: assemble(peeler.blocks, true), tests, exit: plan.exit, results };
}
