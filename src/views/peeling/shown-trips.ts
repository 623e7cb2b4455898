import type { ScheduledLoop } from '../../../wasm-free-core';
import { finishedTrips, type ShownDeparture } from '../../story/peel-departure';
import type { PeelScene } from '../../story/peel-story';

export interface ShownTrips {
  readonly trips: number;
  /** Why it is not the chosen trip count. */
  readonly note?: string;
}

/** The trip count to draw: the chosen one, wherever the code of this scene can make such a trip. */
export function shownTrips(
  loop: ScheduledLoop,
  scene: PeelScene,
  chosen: number,
  departure?: ShownDeparture,
): ShownTrips {
  if (departure && !loop.counted) return { trips: departure.trips };
  const [trips, reason] = possibleTrips(loop, scene, chosen, departure);
  return trips === chosen ? { trips } : { trips, note: `Showing n = ${trips}: ${reason}` };
}

function possibleTrips(
  loop: ScheduledLoop,
  scene: PeelScene,
  chosen: number,
  departure?: ShownDeparture,
): [number, string] {
  const { subject, step } = scene;
  const finished = finishedTrips(loop, scene, chosen);
  const fixed = `this loop makes no ${loop.knownTrips === undefined ? 'shorter' : 'other'} trip`;
  if (departure)
    return [departure.trips, departure.trips === finished ? fixed : 'long enough for this way out'];
  if (subject !== 'code' || !step) return [chosen, ''];
  const { edit, shortTrips } = step;
  if (edit.kind === 'try-short-trips') return [1, 'the shortest trip'];
  if (shortTrips === 'folded') return [finished, fixed];
  const hasNoWay = shortTrips === 'none' && edit.kind !== 'original' && chosen < loop.stages;
  return [hasNoWay ? loop.stages : chosen, 'shorter trips have no way through yet'];
}

export const TIMELINE_CELLS = 2000;

/** The Timeline draws every stage of every iteration, so a very long trip stands in for a longer one. */
export function withinTimeline(shown: ShownTrips, stages: number): ShownTrips {
  const most = Math.max(Math.min(Math.floor(TIMELINE_CELLS / stages), 100), 1);
  return shown.trips <= most ? shown : { trips: most, note: `Showing n = ${most}: the most that is drawn` };
}
