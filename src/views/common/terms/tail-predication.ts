import { type GlossaryEntry, entry } from './entry';

export const tailPredicationTerms = {
  vctp: entry(
    'vctp',
    /\bvctp\d*\b/,
    'A Helium instruction that makes a mask from a count of elements. It switches on that many lanes, or all of them.',
  ),
  dlstp: entry(
    'dlstp',
    /\bdlstp\b/,
    'Starts a Helium hardware loop from a number of elements, and not of trips.',
  ),
  letp: entry(
    'letp',
    /\bletp\b/,
    'Ends a loop that dlstp began. It counts the elements down, and in the last pass masks every vector instruction.',
  ),
  explicitPredicates: entry(
    'Explicit predicates',
    /\bexplicit predicates\b/i,
    'Masks that a vctp makes inside the loop, and that each masked operation names for itself.',
  ),
} satisfies Record<string, GlossaryEntry>;
