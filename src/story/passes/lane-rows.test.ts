import { expect, it } from 'vitest';
import { elementsOf, laneRows, passRows, plainWalk } from './lane-rows';

const walk = plainWalk(4, 1);

it('counts the elements down, and gives the same lanes before and after', () => {
  expect(laneRows(walk, 10).map(({ index, left, before, after }) => [index, left, before, after])).toEqual([
    [0, 10, 4, 4],
    [4, 6, 4, 4],
    [8, 2, 2, 2],
  ]);
});

it('switches every lane on once the count has wrapped', () => {
  expect(laneRows({ ...walk, surplus: 1 }, 10).at(-1)).toMatchObject({ left: -2, before: 0, after: 4 });
});

it('shows the ends of a long run, and keeps the choice within range', () => {
  expect(laneRows(walk, 1001).map(({ iteration }) => iteration)).toEqual([0, 1, 249, 250]);
  expect([undefined, 0, 99].map((chosen) => elementsOf(walk, chosen))).toEqual([10, 1, 20]);
});

it('runs every stage of every iteration once, on short trips too', () => {
  for (const stages of [1, 2, 3, 4])
    for (const trips of [1, 2, 3, 4, 5])
      for (let stage = 0; stage < stages; stage++)
        expect(passRows(walk, 4 * trips, stages).flatMap(({ work }) => work[stage]?.iteration ?? [])).toEqual(
          [...Array(trips).keys()],
        );
});
