import { expect, it } from 'vitest';
import { columnsApart, shownLanes, slotOf } from './lane-layout';

it('leaves out the middle of a long vector', () => {
  expect(shownLanes(4)).toEqual([0, 1, 2, 3]);
  expect(shownLanes(16)).toEqual([0, 1, 2, 3, 4, 5, undefined, 15]);
});

it('closes the gaps between cells that merge, about the middle of the row', () => {
  const edges = (merged: boolean) =>
    [0, 1].map((column) => slotOf(column, 2, merged)).flatMap(({ left, width }) => [left, left + width]);
  expect(edges(false)).toEqual([5, 45, 55, 95]);
  expect(edges(true)).toEqual([10, 50, 50, 90]);
});

it('joins only lanes that are both shown', () => {
  expect(columnsApart([0, 1, 2, undefined, 15], 2)).toEqual([[0, 2]]);
});
