import { describe, expect, it } from 'vitest';
import { compile } from '../../../wasm-free-core';
import { forwardOpTreeExamples } from '../../examples/forward-op-tree';
import { forwardOpTreeSteps } from '../../story/passes/forward-op-tree';
import { overlaps } from '../drawing/geometry';
import { layOut } from './forwarding-layout';
import { marksOf, treeLinks } from './forwarding-marks';

function stepsOf(source, options = {}) {
  const passes = ['canonicalize', 'forward-op-tree'];
  const compilation = compile({ source, options: { passes, ...options } });
  const trace = compilation.passTrace(
    compilation.analysis.passes.findIndex(({ name }) => name === passes[1]),
  );
  return trace?.loops.length > 0 ? forwardOpTreeSteps(trace, { loop: trace.loops[0] }) : [];
}

const [acts, refuses] = forwardOpTreeExamples.map(({ source }) => source);
const loopOf = (body) =>
  `void f(int n, int *restrict a, int *restrict b) { int s = 0; for (int i = 0; i < n; i++) { ${body} } }`;
const indices = Array.from({ length: 12 }, (_, k) => k);
const large = loopOf(
  [
    ...indices.map((k) => `int x${k} = a[i + ${k}] * ${k + 3};`),
    ...indices.map((k) => `if (b[i] > x${k}) ${k === 6 ? 'a' : 'b'}[i + 9] = x${11 - k};`),
  ].join('\n'),
);

describe('the chapter', () => {
  it('follows a tree from its statements to the sweep', () => {
    const scenes = stepsOf(acts).map(({ scene }) => scene);
    expect(scenes.map(({ phase }) => phase)).toEqual(['statements', 'crossings', 'tree', 'verdict', 'sweep']);
    expect([treeLinks(scenes[2]).length, treeLinks(scenes[3]).length]).toEqual([2, 5]);
  });

  it.each([[[]], [['forward-load-anyway']]])('points at the write, with the mistakes %j', (mistakes) => {
    const { scene } = stepsOf(refuses, { mistakes }).find((step) => step.scene.phase === 'verdict');
    const { callout } = marksOf(scene);
    expect([layOut(scene).rows.get(callout.row).text, callout.text]).toEqual(['a[i] = 0', 'may change a[i]']);
  });

  it('has no steps for one block, or for a sum that stays where it is', () => {
    expect(stepsOf(loopOf('b[i] = a[i];'))).toEqual([]);
    expect(stepsOf(loopOf('if (a[i]) b[i] = 0; s += a[i + 1]; if (s) b[i] = 1;'))).toEqual([]);
  });

  it('stays short for a large loop, and decides every crossing', () => {
    const steps = stepsOf(large);
    expect(steps.length).toBeLessThan(12);
    expect(new Set(steps.map(({ key }) => key)).size).toBe(steps.length);
    expect(steps.at(-1).scene.decided).toBeGreaterThan(15);
    for (const step of steps) expect(JSON.stringify(step.narrate())).not.toMatch(/undefined|%/);
  });
});

describe('the layout', () => {
  it('starts a copy on its original', () => {
    const { scene } = stepsOf(acts)[2];
    const { rows } = layOut(scene);
    for (const { row, original } of scene.current.copies)
      expect(rows.get(row.id)).toMatchObject({
        waiting: true,
        x: rows.get(original).x,
        y: rows.get(original).y,
      });
  });

  it('keeps one size, with no row on another or out of bounds', () => {
    const layouts = stepsOf(large).map(({ scene }) => layOut(scene));
    expect(new Set(layouts.map(({ width, height }) => `${width} ${height}`)).size).toBe(1);
    for (const { rows, width, height } of layouts) {
      const shown = [...rows.values()].filter(({ waiting }) => !waiting);
      expect(shown.filter((a) => shown.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
      expect(shown.filter((row) => row.x + row.width > width || row.y + row.height > height)).toEqual([]);
    }
  });
});
