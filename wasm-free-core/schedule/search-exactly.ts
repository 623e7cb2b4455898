/** The exact scheduler: swing's schedule first, so that there is always one to show, and then the search for a better. */
import { Declined } from '../diagnostics';
import { decide, prove } from './exact';
import type { Proof } from './exact/proof';
import { type Found, type Search, refuseIi, searchUpward } from './search';

export interface Proved extends Found {
  readonly proof: Proof;
}

export function searchExactly(search: Search, effort: number | undefined): Proved {
  const found = searchUpward(search);
  const proof = prove(search.problem, found.schedule, { effort });
  return {
    ...found,
    proof,
    schedule: proof.schedule,
    order: proof.schedule === found.schedule ? found.order : undefined,
  };
}

export function decideExactly(search: Search, ii: number, effort: number | undefined): Proved {
  refuseIi(search, ii);
  const { problem, bounds } = search;
  const verdict = decide(problem, ii, { effort });
  if (verdict.answer === 'gave-up')
    throw new Declined(
      `The exact search gave up at II ${ii} after ${verdict.steps} steps. Raise its effort, or try a larger II.`,
    );
  if (verdict.answer === 'impossible') {
    const ops = verdict.conflict?.ops.map(search.nameOf).join(', ');
    throw new Declined(
      `There is no schedule at II ${ii}${ops ? `: ${ops} cannot fit together` : ''}. The exact search has proved it.`,
    );
  }
  const { schedule, steps } = verdict;
  const optimal = ii === Math.max(bounds.resMii, bounds.recMii);
  return {
    schedule,
    failures: [],
    proof: { verdicts: [verdict], schedule, optimal, shortest: false, steps },
  };
}
