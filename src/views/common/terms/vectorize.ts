import { type GlossaryEntry, entry } from './entry';

export const vectorizeTerms = {
  laneMask: entry(
    'Lane mask',
    /\blane masks?\b/i,
    'One bit for each lane, which says whether the lane has an element to work on.',
  ),
  lane: entry(
    'Lane',
    /\blanes?\b(?! mask)/i,
    'The part of a vector that holds one element. A vector instruction does the same in every lane.',
  ),
  reduction: entry(
    'Reduction',
    /\breductions?\b/i,
    'A value such as a sum or a maximum, which gathers a term from each iteration and is read only after the loop.',
  ),
} satisfies Record<string, GlossaryEntry>;
