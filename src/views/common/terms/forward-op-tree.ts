import { entry, type GlossaryEntry } from './entry';

export const forwardOpTreeTerms = {
  statement: entry(
    'Statement',
    /\bstatements?\b/i,
    'A piece of the loop body that forwarding treats as a whole: one block, or one region.',
  ),
  region: entry(
    'Region',
    /\bregions?\b/i,
    'A branch on data together with its arms, with one way in and one way out. Which arm runs is known only at run time.',
  ),
  operandTree: entry(
    'Operand tree',
    /\boperand trees?\b/i,
    'The instruction that makes a value, those that make its operands, and so on, down to what is at hand everywhere.',
  ),
  affine: entry(
    'Affine',
    /\baffine\b/i,
    'Changing by the same amount in every iteration, as 2*i + 1 and the address of a[i] do.',
  ),
} satisfies Record<string, GlossaryEntry>;
