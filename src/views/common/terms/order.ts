import { entry, type GlossaryEntry } from './entry';

export const orderTerms = {
  heightR: entry(
    'HeightR',
    /\bHeightR\b/,
    'Rau’s priority: the longest path from an operation to the end of the iteration. Unlike height, it follows edges into later iterations too.',
  ),
  topologicalOrder: entry(
    'Topological order',
    /\btopological order\b/i,
    'An order in which everything comes after all that it depends on.',
  ),
} satisfies Record<string, GlossaryEntry>;
