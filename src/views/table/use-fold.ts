import { useState } from 'react';
import type { ScheduledLoop } from '../../../wasm-free-core';
import { flightsAfter, replayFlights, type Flight } from './fold';

export interface Fold {
  readonly flights: readonly Flight[];
  /** Changes with each replay, which starts every flight afresh. */
  readonly take: number;
  readonly replay: () => void;
  readonly land: (flight: Flight) => void;
}

/** Sets stages in flight when `folded` changes. A new loop simply appears as it is. */
export function useFold(loop: ScheduledLoop, folded: number): Fold {
  const [flights, setFlights] = useState<readonly Flight[]>([]);
  const [take, setTake] = useState(0);
  const [seen, setSeen] = useState({ loop, folded });
  if (seen.loop !== loop || seen.folded !== folded) {
    setSeen({ loop, folded });
    setFlights(seen.loop === loop ? flightsAfter(flights, seen.folded, folded) : []);
  }
  return {
    flights,
    take,
    replay() {
      setFlights(replayFlights(folded));
      setTake(take + 1);
    },
    land: (landed) => setFlights((inAir) => inAir.filter((flight) => flight !== landed)),
  };
}
