import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyze, demandsOn } from '../../../wasm-free-core';
import { anyGraph, scheduleGraph } from '../drawing/test-loops';
import { stackCells } from '../limits/unit-stack';
import { cellColumns } from './cell-columns';
import { cycleChart } from './time-chart-model';

function meetingsOf(body: string, head = 'int i = 0; i < n; i++') {
  const source = `void f(int n, float *a, float k) { for (${head}) ${body} }`;
  const [loop] = analyze({ source, options: { verify: false } }).loops;
  if (loop.status === 'declined') throw new Error(loop.reason);
  return loop.problem.edges.flatMap(({ cause, fromAddress, toAddress, distance }) =>
    cause === 'exact' && fromAddress?.walk && toAddress?.walk
      ? cellColumns(fromAddress.walk, toAddress.walk, distance)
          .filter(({ meets }) => meets)
          .map(({ name, from, to }) => `${name} in ${from} and ${to}`)
      : [],
  );
}

it('finds the cell in which two addresses meet', () => {
  expect(meetingsOf('a[i + 3] = a[i] * k;')).toEqual(['a[3] in 0 and 3']);
  expect(meetingsOf('a[i] = a[i + 20] * k;')).toEqual(['a[20] in 0 and 20']);
  expect(meetingsOf('a[2 * i + 8] = a[2 * i] * k;')).toEqual(['a[8] in 0 and 4']);
  expect(meetingsOf('a[i - 2] = a[i] * k;', 'int i = 90; i > n; i--')).toEqual(['a[88] in 0 and 2']);
});

it('keeps the meeting in view, whatever the stride and the distance', () => {
  const strides = fc.integer({ min: -6, max: 6 });
  fc.assert(
    fc.property(strides, fc.nat(30), fc.constantFrom(4, 16), (elements, distance, size) => {
      const to = { offset: 0, stride: elements * 4, size, elementSize: 4 };
      const columns = cellColumns({ ...to, offset: distance * to.stride }, to, distance);
      expect(columns.some(({ meets }) => meets)).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('draws each bound as the engine computed it', () => {
  fc.assert(
    fc.property(anyGraph, (graph) => {
      const { problem, bounds } = scheduleGraph(graph).loop;
      for (const unit of bounds.resources) {
        const cells = stackCells(unit, demandsOn(problem, unit.units, unit.ops));
        expect(cells).toHaveLength(unit.demand);
        expect(new Set(cells.map(({ row }) => row)).size).toBe(unit.bound);
      }
      for (const { edges, latency, bound } of bounds.recurrences) {
        const { bars, stretches, lanes } = cycleChart(
          edges.map((edge) => problem.edges[edge]),
          bound,
        );
        expect(bars.at(-1)).toMatchObject({ op: bars[0].op, start: latency });
        expect(stretches.map(({ tone }) => tone)).toEqual(bound > 1 ? ['short', 'enough'] : ['enough']);
        expect(bars.every(({ lane }) => lane >= 0 && lane < lanes.length)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
