import { entry, type GlossaryEntry } from './entry';

export const placementTerms = {
  window: entry(
    'Window',
    /\bwindows?\b/i,
    'The cycles in which an operation may issue: late enough for its placed predecessors, and early enough for its placed successors.',
  ),
  eviction: entry(
    'Eviction',
    /\bevict(?:s|ed|ing|ions?)?\b/i,
    'Taking a placed operation out of the table to make way for another. It goes back to the queue, and is placed again later.',
  ),
  listScheduler: entry(
    'List scheduler',
    /\blist scheduler\b/i,
    'A scheduler for straight-line code. It takes operations by priority, and gives each the first cycle in which its inputs and a unit are ready.',
  ),
} satisfies Record<string, GlossaryEntry>;
