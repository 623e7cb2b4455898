import type { PeelStep, ScheduledLoop } from '../../../wasm-free-core';
import type { PeelScene } from '../../story/peel-story';

export interface ShownTrips {
  readonly trips: number;
  /** Why it is not the chosen trip count. */
  readonly note?: string;
}

/** The trip count to draw: the chosen one, wherever the code of this scene can make such a trip. */
export function shownTrips(loop: ScheduledLoop, { subject, step }: PeelScene, chosen: number): ShownTrips {
  if (subject !== 'code' || !step) return { trips: chosen };
  const [trips, reason] = possibleTrips(loop, step, chosen);
  return trips === chosen ? { trips } : { trips, note: `Showing n = ${trips}: ${reason}` };
}

function possibleTrips(
  loop: ScheduledLoop,
  { edit, shortTrips }: PeelStep,
  chosen: number,
): [number, string] {
  if (edit.kind === 'try-short-trips') return [1, 'the shortest trip'];
  if (shortTrips === 'folded') return [loop.knownTrips ?? chosen, 'this loop makes no other trip'];
  const hasNoWay = shortTrips === 'none' && edit.kind !== 'original' && chosen < loop.stages;
  return [hasNoWay ? loop.stages : chosen, 'shorter trips have no way through yet'];
}

export const TIMELINE_CELLS = 2000;

/** The Timeline draws every stage of every iteration, so a very long trip stands in for a longer one. */
export function withinTimeline(shown: ShownTrips, stages: number): ShownTrips {
  const most = Math.max(Math.min(Math.floor(TIMELINE_CELLS / stages), 100), 1);
  return shown.trips <= most ? shown : { trips: most, note: `Showing n = ${most}: the most that is drawn` };
}
