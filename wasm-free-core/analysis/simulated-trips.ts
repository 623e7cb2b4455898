import { substitute } from '../ir/edit';
import { fold } from '../ir/fold';
import { incomingValue, isPhi } from '../ir/instructions';
import { phisOf, terminatorOf } from '../ir/module';
import type { Value } from '../ir/values';
import { type SimpleLoop, chainOfTest } from './loops';

/** Enough for any counter of one byte. */
const MAX_TRIPS = 256;
const MAX_CHAIN = 32;

/**
 * A short loop whose test is made of constants alone can simply be run, even if it has no formula: a mask that is
 * shifted until it is 0, or the flag that is all clang leaves of a counter that goes to 2.
 */
export function simulatedTrips(loop: SimpleLoop): number | undefined {
  const { header, preheader, latch } = loop;
  const chain = chainOfTest(loop);
  const phis = phisOf(header).filter((phi) => chain.includes(phi));
  const {
    operands: [condition],
    targets,
  } = terminatorOf(latch);
  if (chain.length > MAX_CHAIN || condition?.kind !== 'local') return undefined;
  let values = new Map<string, Value>(phis.map((phi) => [phi.id, incomingValue(phi, preheader.label)]));
  for (let trips = 1; trips <= MAX_TRIPS; trips++) {
    for (const instruction of chain.filter((each) => !isPhi(each))) {
      const value = fold(substitute(instruction, values));
      if (value?.kind !== 'int') return undefined;
      values.set(instruction.id, value);
    }
    const decision = values.get(condition.id);
    if (decision?.kind !== 'int') return undefined;
    if (targets[decision.value === 0n ? 1 : 0] !== header.label) return trips;
    values = new Map(phis.map((phi) => [phi.id, incomingValue(substitute(phi, values), latch.label)]));
  }
  return undefined;
}
