/** A large graph draws its edges and its nodes' text only near the part of it that is in view. */
import { createContext, startTransition, useState } from 'react';
import { boundsOf, grown, overlaps, type Rect } from '../drawing/geometry';
import type { GraphLayout } from './graph-layout';
import type { Bundle } from './graph-model';

/** True in a picture, which has all of the graph, and is taken as soon as that is laid out. */
export const DrawsWhole = createContext(false);

const NOWHERE: Rect = { x: -Infinity, y: -Infinity, width: 0, height: 0 };
/** For labels and badges, which jut out of what they belong to. */
const OVERHANG = 120;

const holds = (outer: Rect, { x, y, width, height }: Rect): boolean =>
  outer.x <= x && outer.y <= y && outer.x + outer.width >= x + width && outer.y + outer.height >= y + height;

/** The area to draw for this view. It has room to spare, so that a pan seldom changes it. */
export function areaFor(view: Rect, before: Rect): Rect {
  const spare = Math.max(view.width, view.height) / 2 + OVERHANG;
  const serves = holds(before, grown(view, OVERHANG)) && holds(grown(view, 3 * spare), before);
  return serves ? before : grown(view, spare);
}

export function useDrawnArea(): [area: Rect, onView: (view: Rect) => void] {
  const [area, setArea] = useState(NOWHERE);
  // As a transition, the new part is drawn in slices, and not in the task of the key that moved the view.
  return [area, (view) => startTransition(() => setArea((before) => areaFor(view, before)))];
}

export function passesThrough(area: Rect, { from, to }: Bundle, index: number, layout: GraphLayout): boolean {
  const ends = boundsOf(layout.nodes[from], layout.nodes[to]);
  // A long edge has hundreds of bends, and its ends mostly settle the matter.
  if (overlaps(area, ends)) return true;
  const bends = (layout.routes.get(index)?.points ?? []).map(({ x, y }) => ({ x, y, width: 0, height: 0 }));
  return overlaps(area, bends.reduce(boundsOf, ends));
}
