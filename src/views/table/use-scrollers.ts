import { useLayoutEffect, useRef, useState, type RefCallback, type UIEvent } from 'react';
import { reveal } from '../drawing/camera';
import type { Rect } from '../drawing/geometry';

export interface Scroller {
  readonly top: number;
  readonly left: number;
  readonly width: number;
  readonly isAttached: boolean;
  readonly attach: RefCallback<HTMLElement>;
  readonly onScroll: (event: UIEvent<HTMLElement>) => void;
  /** Scrolls, only if it must, so that a part of the content is in view. */
  readonly reveal: (target: Rect) => void;
}

function useScroller(width: number, left: number, setLeft: (left: number) => void): Scroller {
  const [element, attach] = useState<HTMLElement | null>(null);
  const [top, setTop] = useState(0);
  const scrolled = useRef<{ element: HTMLElement; left: number }>(undefined);
  useLayoutEffect(() => {
    // Asking the element where it is would lay the page out.
    const known = scrolled.current?.element === element ? scrolled.current.left : 0;
    if (!element || Math.abs(known - left) < 1) return;
    element.scrollTo({ left });
    scrolled.current = { element, left };
  }, [element, left]);
  const follow = (moved: HTMLElement): void => {
    const { scrollTop, scrollLeft } = moved;
    scrolled.current = { element: moved, left: scrollLeft };
    setTop(scrollTop);
    setLeft(scrollLeft);
  };
  return {
    top,
    left,
    width,
    isAttached: element !== null,
    attach,
    onScroll: ({ currentTarget }) => follow(currentTarget),
    reveal(target) {
      if (!element) return;
      const window = { width: element.clientWidth, height: element.clientHeight };
      const { x, y } = reveal({ x: -element.scrollLeft, y: -element.scrollTop, k: 1 }, target, window);
      element.scrollTo(-x, -y);
      follow(element);
    },
  };
}

/** The two parts of the table scroll down on their own, and sideways together, since they share their columns. */
export function useScrollers(width: number): { iteration: Scroller; kernel: Scroller } {
  const [left, setLeft] = useState(0);
  return { iteration: useScroller(width, left, setLeft), kernel: useScroller(width, left, setLeft) };
}
