import { expect, it } from 'vitest';
import { flightsAfter, replayFlights } from './fold';

const journeys = (flights) => flights.map(({ stage, direction }) => `${stage} ${direction}`);

it('sends a newly folded stage down at once', () => {
  expect(flightsAfter([], 1, 2)).toEqual([{ stage: 1, direction: 'down', delay: 0 }]);
});

it('unfolds the last stage first', () => {
  expect(journeys(flightsAfter([], 3, 1))).toEqual(['2 up', '1 up']);
});

it('turns a stage round in the air, and leaves the others alone', () => {
  expect(journeys(flightsAfter(flightsAfter([], 0, 2), 2, 1))).toEqual(['0 down', '1 up']);
});

it('moves nothing into or out of the empty table', () => {
  expect([flightsAfter([], -1, 4), flightsAfter(replayFlights(2), 2, -1)]).toEqual([[], []]);
});

it('replays stage by stage', () => {
  expect(replayFlights(3).map(({ delay }) => delay)).toEqual([0, 1.5, 3]);
});
