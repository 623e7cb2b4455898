import { DEFAULT_EFFORT, type Input } from '../../wasm-free-core';

/** What the exact scheduler may spend while the user waits. The rest of the search goes on behind the result. */
export const QUICK_EFFORT = Math.ceil(DEFAULT_EFFORT / 10);

/** A forced II has no heuristic's schedule to fall back on, so it gets the whole budget. */
export function withQuickEffort(input: Input): Input {
  const { scheduler, effort, ii } = input.options ?? {};
  if (scheduler !== 'exact' || effort !== undefined || ii !== undefined) return input;
  return { ...input, options: { ...input.options, effort: QUICK_EFFORT } };
}
