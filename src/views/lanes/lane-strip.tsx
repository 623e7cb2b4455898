import type { ReactElement } from 'react';

interface LaneStripProps {
  readonly lanes: number;
  /** How many are on, from lane 0. */
  readonly on: number;
  /** How many should be on, if that may differ. */
  readonly right?: number;
  /** The number in the first lane. Without it the lanes are blank. */
  readonly first?: number;
  readonly hue?: string;
}

/** More digits than this do not fit across a strip. */
const MOST_DIGITS = 40;

/** One mask. */
export function LaneStrip({ lanes, on, right = on, first, hue }: LaneStripProps): ReactElement {
  const numbered = first !== undefined && String(first + lanes - 1).length * lanes <= MOST_DIGITS;
  return (
    <span className="lane-strip" role="img" aria-label={`${on} of ${lanes} lanes on`} data-hue={hue}>
      {Array.from({ length: lanes }, (_, lane) => (
        <span
          key={lane}
          data-on={lane < on || undefined}
          data-wrong={lane < on !== lane < right || undefined}
        >
          {numbered && first + lane}
        </span>
      ))}
    </span>
  );
}
