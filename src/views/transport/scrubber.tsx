import type { KeyboardEvent, PointerEvent, ReactElement } from 'react';
import { nearestStop, sectionsOf, stopsOf } from './sections';

interface ScrubberProps {
  /** The section of each step. */
  readonly labels: readonly string[];
  readonly position: number;
  readonly title: string;
  onScrub(position: number): void;
}

const percent = (fraction: number): string => `${fraction * 100}%`;

/** A slider over the steps of a chapter. Its stops are unevenly spaced, which a range input cannot do. */
export function Scrubber({ labels, position, title, onScrub }: ScrubberProps): ReactElement {
  const sections = sectionsOf(labels);
  const stops = stopsOf(sections);
  const last = labels.length - 1;

  function follow({ currentTarget, clientX, pointerId, type }: PointerEvent): void {
    if (type === 'pointerdown') currentTarget.setPointerCapture(pointerId);
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    const nearest = nearestStop(stops, (clientX - left) / width);
    if (nearest !== position) onScrub(nearest);
  }

  // Left and right are left to the page, which steps across chapters too.
  function onKeyDown(event: KeyboardEvent): void {
    const target = new Map([
      ['Home', 0],
      ['End', last],
      ['ArrowUp', Math.min(position + 1, last)],
      ['ArrowDown', Math.max(position - 1, 0)],
    ]).get(event.key);
    if (target === undefined) return;
    event.preventDefault();
    onScrub(target);
  }

  return (
    <div
      className="scrubber"
      role="slider"
      tabIndex={0}
      aria-label="Step"
      aria-valuemin={1}
      aria-valuemax={labels.length}
      aria-valuenow={position + 1}
      aria-valuetext={`${position + 1} of ${labels.length}: ${title}`}
      onPointerDown={follow}
      onPointerMove={follow}
      onKeyDown={onKeyDown}
    >
      {sections.map(({ label, first, steps, start, length }) => (
        <div
          key={first}
          className="scrubber-section"
          title={label}
          data-current={(position >= first && position < first + steps) || undefined}
          style={{ left: percent(start), width: percent(length) }}
        >
          {label}
        </div>
      ))}
      <div className="scrubber-done" style={{ width: percent(stops[position]) }} />
      {stops.map((stop, index) => (
        <div
          key={index}
          className="scrubber-stop"
          data-done={index < position || undefined}
          style={{ left: percent(stop) }}
        />
      ))}
      <div className="scrubber-thumb" style={{ left: percent(stops[position]) }} />
    </div>
  );
}
