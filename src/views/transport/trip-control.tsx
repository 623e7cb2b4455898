import { Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import { Term } from '../common/term';
import './transport.css';

interface TripControlProps {
  readonly trips: number;
  readonly most: number;
  /** Why no other count can be chosen. */
  readonly fixedBy?: string;
  /** The loop's own count, where it is a constant. Any other is only supposed. */
  readonly knownTrips?: number;
  onTrips(trips: number): void;
}

export function TripControl({ trips, most, fixedBy, knownTrips, onTrips }: TripControlProps): ReactElement {
  return (
    <div className="trip-control">
      <Term name="trip-count">trip count</Term>
      {fixedBy ? (
        <>
          <b>n = {trips.toLocaleString('en')}</b>
          <Lock size={12} aria-hidden />
          {fixedBy}
        </>
      ) : (
        <>
          <input
            type="range"
            aria-label="Trip count"
            min={1}
            max={most}
            value={trips}
            onChange={(event) => onTrips(event.target.valueAsNumber)}
          />
          <b>n = {trips}</b>
          {knownTrips !== undefined && knownTrips !== trips && `(really ${knownTrips.toLocaleString('en')})`}
        </>
      )}
    </div>
  );
}
