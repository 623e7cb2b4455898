import fc from 'fast-check';
import { expect, it } from 'vitest';
import { nearestStop, sectionsOf, stopsOf } from './sections';

it('gives every step a stop of its own, in order, on the slider', () => {
  const labels = fc.array(fc.constantFrom('kernel', 'move stages', 'link'), { minLength: 1, maxLength: 80 });
  fc.assert(
    fc.property(labels, (labels) => {
      const stops = stopsOf(sectionsOf(labels));
      expect(stops.map((stop) => nearestStop(stops, stop))).toEqual([...labels.keys()]);
      expect([0, ...stops, 1]).toEqual([0, ...stops, 1].sort((a, b) => a - b));
    }),
    { seed: 1 },
  );
});

it('leaves a short section room for its label beside a long one', () => {
  const [moves, link] = sectionsOf([...Array<string>(56).fill('move stages'), 'link']);
  expect(moves.length).toBeGreaterThan(link.length);
  expect(link.length).toBeGreaterThan(0.15);
});
