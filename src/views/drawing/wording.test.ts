import { expect, it } from 'vitest';
import { counted } from '../../../wasm-free-core';
import { MULTIPLY_ADD, scheduleGraph } from './test-loops';
import { listed, shortened, waitWordings } from './wording';

it('counts, lists and shortens', () => {
  expect([counted(1, 'cycle'), counted(1200, 'cycle')]).toEqual(['1 cycle', '1,200 cycles']);
  expect([listed(['a']), listed(['a', 'b', 'c'], 'or')]).toEqual(['a', 'a, b or c']);
  expect([shortened('abc', 3), shortened('𝑥𝑦𝑧𝑤', 3)]).toEqual(['abc', '𝑥𝑦…']);
});

it('says onto which row a taken cycle folds', () => {
  const { loop, machine } = scheduleGraph(MULTIPLY_ADD);
  expect(waitWordings({ op: 4, readyAt: 6, units: ['mem'] }, loop, machine)).toEqual([
    'cycle 6 folds onto row 0, where memory is full',
    'memory is full',
  ]);
});

it('does not call a row full when a long hold may be blocked in a later one', () => {
  const { loop, machine } = scheduleGraph('units="x:1"; a [uses="x"]; b [uses="x x@1"];');
  expect(waitWordings({ op: 1, readyAt: 2, units: ['x'] }, loop, machine)[0]).toBe(
    'from cycle 2, x is taken in one of the cycles that it needs',
  );
});
