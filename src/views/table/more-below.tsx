import { ArrowDown } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Scroller } from './use-scrollers';

interface MoreBelowProps {
  /** The top of each operation's cell, from the first to the last. */
  readonly tops: readonly number[];
  readonly lineHeight: number;
  readonly windowHeight: number;
  readonly scroller: Scroller;
}

/** Says how many operations lie below the window, since a scroll bar may be hidden, and scrolls on to them. */
export function MoreBelow({ tops, lineHeight, windowHeight, scroller }: MoreBelowProps): ReactElement | null {
  const hidden = tops.filter((top) => top + lineHeight / 2 > scroller.top + windowHeight);
  if (hidden.length === 0) return null;
  const scrollOn = (): void =>
    scroller.reveal({ x: scroller.left, width: 0, y: hidden[0], height: windowHeight - lineHeight });
  return (
    <div className="table-more">
      <button type="button" onClick={scrollOn} aria-label={`Scroll to ${hidden.length} more below`}>
        <ArrowDown size={10} aria-hidden /> {hidden.length} more
      </button>
    </div>
  );
}
