import { DEFAULT_EFFORT, type Input } from '../../wasm-free-core';

/** What the exact scheduler may spend while the user waits. The rest of the search goes on behind the result. */
export const QUICK_EFFORT = Math.ceil(DEFAULT_EFFORT / 10);

/** The page always has something to draw: a forced II that fails gives way to the scheduler's own, and says why. */
export function forPage(input: Input): Input {
  const { options = {} } = input;
  // At a forced II nothing searches on behind the result, so the exact scheduler gets its whole budget.
  const isQuick = options.scheduler === 'exact' && options.ii === undefined;
  return { ...input, options: { ...(isQuick && { effort: QUICK_EFFORT }), ...options, iiMayFail: true } };
}
