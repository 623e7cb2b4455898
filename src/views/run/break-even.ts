import { cyclesOfRun, type RunShape } from '../../../wasm-free-core';

/** The least trip count from which the pipeline is always the faster. Undefined if it never is. */
export function breakEven(shape: RunShape): number | undefined {
  if (shape.ii >= shape.plainCycles) return undefined;
  // Once a run reaches the kernel, filling and draining cost no more, and the lead can only grow.
  const steady = shape.stages + shape.unroll;
  let first = 1;
  for (let trips = 1; trips <= Math.max(steady, first); trips++)
    if (cyclesOfRun(shape, trips) >= trips * shape.plainCycles) first = trips + 1;
  return first;
}
