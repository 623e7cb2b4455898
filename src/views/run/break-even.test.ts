import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cyclesOfRun } from '../../../wasm-free-core';
import { breakEven } from './break-even';

const SHAPES = fc
  .record({
    style: fc.constantFrom('peel', 'classic', 'unroll', 'kernel-only'),
    ii: fc.integer({ min: 1, max: 6 }),
    stages: fc.integer({ min: 1, max: 6 }),
    unroll: fc.integer({ min: 1, max: 4 }),
    plainCycles: fc.integer({ min: 1, max: 20 }),
  })
  .map((shape) => ({ ...shape, unroll: shape.style === 'unroll' ? shape.unroll : 1 }));

it('finds the count after the last at which the pipeline does not win', () => {
  fc.assert(
    fc.property(SHAPES, (shape) => {
      const wins = range(1, 200).map((trips) => cyclesOfRun(shape, trips) < trips * shape.plainCycles);
      expect(breakEven(shape)).toBe(wins.includes(true) ? wins.lastIndexOf(false) + 2 : undefined);
    }),
    { seed: 1 },
  );
});
