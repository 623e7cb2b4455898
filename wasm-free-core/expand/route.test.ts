import { describe, expect, it } from 'vitest';
import { routeOf, skippedWindows, tripsEntering } from './route';
import type { BlockRole, PeeledBlock } from './steps';

/** Each window is a list of `[stage, age]`. */
const block = (role: BlockRole, index: number, ...windows: [number, number][][]): PeeledBlock => ({
  label: `${role}${index}`,
  role,
  index,
  windows: windows.map((copies) =>
    copies.map(([stage, age]) => ({ key: `${role}${stage}${age}`, stage, age })),
  ),
});

// prettier-ignore
const front = [
  block('prolog', 0, [[0, 0]]),
  block('prolog', 1, [[0, 0], [1, 1]]),
  block('kernel', 0, [[0, 0], [1, 1], [2, 2]]),
];
// prettier-ignore
const peeled = [...front, block('epilog', 0, [[1, 0], [2, 1]]), block('epilog', 1, [[2, 0]])];
const moved = [...front, block('epilog', 0, [[2, 1]]), block('epilog', 1, [[1, 0]], [[2, 0]])];

const work = (blocks: PeeledBlock[], trips: number) =>
  routeOf(blocks, 3, trips).runs.map(
    ({ iteration, copy, window }) => `i${iteration}s${copy.stage}@${window}`,
  );

describe('the route of a trip', () => {
  it('runs stage s of iteration k in window k + s until stages move', () => {
    const { runs, windows } = routeOf(peeled, 3, 5);
    expect(runs).toHaveLength(15);
    expect(windows).toBe(7);
    for (const { iteration, copy, window } of runs) expect(window).toBe(iteration + copy.stage);
  });

  it('shows what a short trip misses before the move, and nothing after it', () => {
    expect(work(peeled, 1)).toEqual(['i0s0@0', 'i0s2@1']);
    expect(skippedWindows(peeled, 3, 1)).toMatchObject([[{ stage: 1, age: 0 }]]);
    expect(work(moved, 1)).toEqual(['i0s0@0', 'i0s1@1', 'i0s2@2']);
    expect(skippedWindows(moved, 3, 1)).toEqual([]);
  });

  it('gives a moved stage a window of its own', () => {
    expect(work(moved, 3).slice(-3)).toEqual(['i1s2@3', 'i2s1@4', 'i2s2@5']);
  });

  it('enters the last n epilogs', () => {
    expect([0, 1].map((epilog) => tripsEntering(epilog, 3))).toEqual([2, 1]);
  });
});
