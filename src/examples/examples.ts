import type { Document } from '../../wasm-free-core';
import blockingDivider from './blocking-divider.dot?raw';
import delayLine from './delay-line.ll?raw';
import dot from './dot.ll?raw';
import echo from './echo.ll?raw';
import horner from './horner.ll?raw';
import madd from './madd.ll?raw';
import matrixVector from './matrix-vector.ll?raw';
import mayAlias from './may-alias.ll?raw';
import recurrence from './recurrence.dot?raw';
import twoLoops from './two-loops.ll?raw';

export interface Example {
  readonly title: string;
  /** What there is to see in it. */
  readonly shows: string;
  readonly source: string;
}

/** The page opens on the first. */
export const EXAMPLES: readonly Example[] = [
  {
    title: 'Multiply and add',
    shows: 'Independent iterations: only the units limit how far they overlap.',
    source: madd,
  },
  {
    title: 'Without restrict',
    shows: 'The same loop, but each store may feed the next loads, which ruins the overlap.',
    source: mayAlias,
  },
  {
    title: 'Dot product',
    shows: 'Each addition waits for the one before, and the sum is needed after the loop.',
    source: dot,
  },
  {
    title: 'Echo at distance 3',
    shows: 'A recurrence through memory: what is stored is loaded three iterations later.',
    source: echo,
  },
  {
    title: 'Delay line',
    shows: 'A phi that reads a phi: values from one and two iterations back.',
    source: delayLine,
  },
  {
    title: 'Horner’s rule',
    shows: 'One long chain and no recurrence make many stages, and many moves.',
    source: horner,
  },
  {
    title: 'Matrix times vector',
    shows: 'In a nest, the inner loop is pipelined, and fills and drains once for each row.',
    source: matrixVector,
  },
  {
    title: 'Two loops',
    shows: 'A sum, then a division that blocks its unit. Each loop has its own schedule.',
    source: twoLoops,
  },
  {
    title: 'Graph: a recurrence',
    shows: 'A bare dependence graph, with a cycle that spans two iterations.',
    source: recurrence,
  },
  {
    title: 'Graph: its own units',
    shows: 'A graph that describes its machine, with a divider that stays busy.',
    source: blockingDivider,
  },
];

export const exampleWith = (source: string): Example | undefined =>
  EXAMPLES.find((example) => example.source === source);

export const documentOf = ({ source }: Example): Document => ({ version: 1, source, view: {} });
