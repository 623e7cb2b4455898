import fc from 'fast-check';
import { expect, it } from 'vitest';
import { EXPANDERS, compile, cycleFormula, cyclesOfRun, routeOf, shapeOfRun, windowsOfRun } from '..';

const anyShape = fc
  .record({
    style: fc.constantFrom(...EXPANDERS),
    ii: fc.integer({ min: 1, max: 5 }),
    stages: fc.integer({ min: 1, max: 6 }),
    unroll: fc.integer({ min: 1, max: 4 }),
    plainCycles: fc.integer({ min: 5, max: 30 }),
  })
  .map((shape) => (shape.style === 'unroll' ? shape : { ...shape, unroll: 1 }));

function evaluate(formula: string, n: number): number {
  const [, pace = 1, drain = 0, each = 0, begun = 0, unroll = 1] =
    /^(?:(\d+) \* )?n(?: \+ (\d+))?(?: \+ (\d+) \* \((?:n|\(n - (\d+)\)) mod (\d+)\))?$/.exec(formula);
  return +pace * n + +drain + +each * ((n - +begun) % +unroll);
}

it('runs every stage of every iteration once and in order, in the cycles of the formula', () => {
  const property = fc.property(anyShape, fc.nat(20), (shape, trips) => {
    const next = new Array(trips).fill(0);
    let cycles = 0;
    for (const window of windowsOfRun(shape, trips)) {
      cycles += window.role === 'plain' ? shape.plainCycles : shape.ii;
      if (window.role === 'plain') next[window.iteration] += shape.stages;
      else for (const { stage, iteration } of window.work) expect(next[iteration]++).toBe(stage);
    }
    expect(next).toEqual(new Array(trips).fill(shape.stages));
    expect(cyclesOfRun(shape, trips)).toBe(cycles);
    if (trips >= shape.stages + shape.unroll) expect(evaluate(cycleFormula(shape), trips)).toBe(cycles);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

const MADD =
  'void f(int n, float k, float *restrict a, float *restrict b, float *restrict c) { for (int i = 0; i < n; i++) c[i] = a[i] * b[i] + k; }';

it('agrees with the route through the peeled blocks, which the Timeline draws', () => {
  const { analysis, peelSteps } = compile({ source: MADD, options: { verify: false } });
  const [loop] = analysis.loops;
  const { blocks } = peelSteps(loop.id).at(-1);
  for (let trips = 1; trips < 9; trips++)
    expect(routeOf(blocks, loop.stages, trips).windows * loop.schedule.ii).toBe(
      cyclesOfRun(shapeOfRun(loop), trips),
    );
});

it('compares the expanders, and says why one cannot serve', () => {
  const { analysis, expanders } = compile({ source: MADD, target: 'hexagon', options: { verify: false } });
  const [{ id, stages, problem }] = analysis.loops;
  const [peel, classic, , kernelOnly] = expanders(id);
  expect(peel.operations).toBe(stages * problem.ops.length);
  // It keeps the original loop as well, and drains sooner.
  expect(classic.operations).toBe((stages + 1) * problem.ops.length);
  expect(cyclesOfRun(classic.shape, 10)).toBeLessThan(cyclesOfRun(peel.shape, 10));
  expect(kernelOnly.refusal).toContain('no rotating registers');
});
