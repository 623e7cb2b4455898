import { type GlossaryEntry, entry } from './entry';

export const hardwareLoopsTerms = {
  backEdge: entry(
    'Back edge',
    /\bback edge\b/i,
    'The branch from the end of one iteration to the header, where the next begins.',
  ),
  implicitCounter: entry(
    'Implicit counter',
    /\bimplicit counter\b/i,
    'A loop counter that the hardware keeps to itself. The program sets and decrements it, but never holds it as a value.',
  ),
  rotation: entry(
    'Rotating a loop',
    /\brotate the loop\b/i,
    'Moving the test of a loop from its top to its bottom. A copy of the test guards the first iteration.',
  ),
} satisfies Record<string, GlossaryEntry>;
