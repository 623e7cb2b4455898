import { expect, it } from 'vitest';
import { scheduleGraph } from '../drawing/test-loops';
import { bundlesToLight, graphModel } from './graph-model';
import { graphShape } from './graph-shape';

const modelOf = (graph) => graphModel(scheduleGraph(graph).loop);

it('merges parallel edges that look alike, the tightest first', () => {
  const { bundles } = modelOf(
    'a -> b [latency=1]; a -> b [latency=3]; a -> b [distance=1]; a -> b [kind=control];',
  );
  expect(bundles).toMatchObject([
    { lines: ['lat 3', 'lat 1'], look: 'value', carried: false },
    { lines: ['lat 1, dist 1'], look: 'value', carried: true },
    { lines: ['lat 1'], look: 'control' },
  ]);
});

it('stacks the numbers of a self edge', () => {
  expect(modelOf('a -> a [latency=2, distance=1];').bundles).toMatchObject([{ lines: ['lat 2,', 'dist 1'] }]);
});

it('marks the critical cycle and no other', () => {
  const { bundles } = modelOf('a -> b [latency=5]; b -> a [distance=1]; b -> c; c -> b [distance=1];');
  expect(bundles.filter(({ critical }) => critical).map(({ from, to }) => [from, to])).toEqual([
    [0, 1],
    [1, 0],
  ]);
});

it('thins a dense graph, but keeps its critical cycle and the order of its operations', () => {
  const names = Array.from({ length: 40 }, (_, op) => `n${op}`);
  const allPairs = names.flatMap((from, op) =>
    names.slice(op + 1).map((to) => `${from} -> ${to} [kind=output];`),
  );
  const model = modelOf(`${allPairs.join('')} n39 -> n0 [distance=1];`);
  const { links } = graphShape(model, false);
  expect(links).toHaveLength(40);
  expect(links.every(({ bundle }) => model.bundles[bundle].critical)).toBe(true);
  const lit = bundlesToLight(model, 0).map((index) => model.bundles[index]);
  expect(lit).toHaveLength(32);
  expect(lit.slice(0, 3)).toMatchObject([{ from: 39 }, { to: 1 }, { to: 2 }]);
});
