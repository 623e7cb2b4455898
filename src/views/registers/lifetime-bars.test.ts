import { expect, it } from 'vitest';
import { MAX_LAPS, piecesOf, ticksOf } from './lifetime-bars';

it('cuts a lifetime where a stage ends and where it meets its next self', () => {
  expect(piecesOf(1, 6, 3)).toEqual([
    { from: 1, length: 2, stage: 0, lap: 0 },
    { from: 3, length: 1, stage: 1, lap: 0 },
    { from: 4, length: 2, stage: 1, lap: 1 },
  ]);
});

it('bounds what it draws of a long lifetime and a long axis', () => {
  expect(piecesOf(0, 10_000, 1)).toHaveLength(MAX_LAPS);
  expect(ticksOf(1000)).toHaveLength(16);
  expect(ticksOf(96)).toHaveLength(24);
  expect(ticksOf(1000).at(-1)).toEqual({ from: 945, length: 55 });
});
