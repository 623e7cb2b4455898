import type { ReactElement } from 'react';
import { Term } from '../common/term';
import './transport.css';

interface TripControlProps {
  readonly trips: number;
  readonly most: number;
  onTrips(trips: number): void;
}

export function TripControl({ trips, most, onTrips }: TripControlProps): ReactElement {
  return (
    <div className="trip-control">
      <Term name="trip-count">trip count</Term>
      <input
        type="range"
        aria-label="Trip count"
        min={1}
        max={most}
        value={trips}
        onChange={(event) => onTrips(event.target.valueAsNumber)}
      />
      <b>n = {trips}</b>
    </div>
  );
}
