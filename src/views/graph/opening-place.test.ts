import { expect, it } from 'vitest';
import { openingPlace } from './opening-place';

const GRAPH = { width: 1000, height: 2000 };
const ROOM = { width: 300, height: 200 };
const chainFrom = (top) =>
  Array.from({ length: 20 }, (_, place) => ({ x: 400, y: top + 50 * place, width: 80, height: 20 }));

it('is the start of a chain', () => {
  const nodes = chainFrom(0);
  expect(openingPlace(nodes, GRAPH, ROOM)).toBe(nodes[0]);
});

it('passes over a first node that stands alone', () => {
  const nodes = [{ x: 400, y: 0, width: 80, height: 20 }, ...chainFrom(800)];
  expect(openingPlace(nodes, GRAPH, ROOM)).toBe(nodes[1]);
});

it('is the first node where none fits, and nothing without nodes', () => {
  const nodes = chainFrom(0);
  expect(openingPlace(nodes, GRAPH, { width: 10, height: 10 })).toBe(nodes[0]);
  expect(openingPlace([], GRAPH, ROOM)).toBeUndefined();
});
