/** Why II is what it is, as data and as sentences. The page and the command both tell it from here. */
import type { ScheduledLoop } from '../results';
import type { Proof } from '../schedule/exact/proof';
import type { Machine } from '../target/machine';
import { type Gap, gapOf } from './gap';
import { type Limit, boundPhrase, limitsOf } from './limits';
import type { Phrase } from './phrase';
import { waitPhrase } from './waits';

export interface Explanation {
  readonly limits: readonly Limit[];
  /** What sets the lower bound. */
  readonly bound: Phrase;
  /** Absent when II meets the bound. */
  readonly gap?: Gap;
  /** One for each of the loop's `waits`. */
  readonly waits: readonly Phrase[];
}

/** `proof` is for an exact search that ran apart from the scheduler. */
export function explainIi(
  loop: ScheduledLoop,
  machine: Machine,
  proof: Proof | undefined = loop.proof,
): Explanation {
  const limits = limitsOf(loop, machine);
  return {
    limits,
    bound: boundPhrase(loop, limits),
    gap: gapOf(loop, machine, proof),
    waits: loop.waits.map((wait) => waitPhrase(wait, loop, machine)),
  };
}
