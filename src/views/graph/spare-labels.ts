import { pairs } from 'd3-array';
import { overlaps, type Point, type Rect, type Size } from '../drawing/geometry';
import { edgePoints, halfWay, selfLabelRect } from './edge-geometry';
import type { GraphLayout } from './graph-layout';
import type { Bundle } from './graph-model';
import { labelSize } from './graph-shape';

/** Each label is tried against everything else, and in a larger graph few would find room. */
const MAX_ROUTES = 80;
const CLEARANCE = 4;

/** Whether a segment meets a rectangle: their bounds meet, and the corners are not all on one side of it. */
function crosses([a, b]: readonly [Point, Point], rect: Rect): boolean {
  const bounds = {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(b.x - a.x),
    height: Math.abs(b.y - a.y),
  };
  if (!overlaps(bounds, rect)) return false;
  const sides = [rect.x, rect.x + rect.width].flatMap((x) =>
    [rect.y, rect.y + rect.height].map((y) => Math.sign((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x))),
  );
  return new Set(sides).size > 1;
}

function placesAround({ x, y }: Point, size: Size): Rect[] {
  const [left, top] = [x - size.width / 2, y - size.height / 2];
  return [
    { x: x + CLEARANCE, y: top },
    { x: x - CLEARANCE - size.width, y: top },
    { x: x + 3 * CLEARANCE, y: top },
    { x: x - 3 * CLEARANCE - size.width, y: top },
    { x: left, y: y - CLEARANCE - size.height },
    { x: left, y: y + CLEARANCE },
  ].map((corner) => ({ ...corner, ...size }));
}

/** Labels the edges for which a compact layout kept no room, wherever there happens to be some. */
export function withSpareLabels(layout: GraphLayout, bundles: readonly Bundle[]): GraphLayout {
  if (layout.allLabels || layout.routes.size > MAX_ROUTES) return layout;
  const routes = new Map(layout.routes);
  const segments = [...routes.keys()].flatMap((index) => pairs(edgePoints(bundles[index], index, layout)));
  const taken = [...layout.nodes, ...[...routes.values()].flatMap(({ label }) => label ?? [])];
  const isFree = (place: Rect): boolean =>
    Math.min(
      place.x,
      place.y,
      layout.width - place.x - place.width,
      layout.height - place.y - place.height,
    ) >= 0 &&
    !taken.some((rect) => overlaps(rect, place)) &&
    !segments.some((segment) => crosses(segment, place));

  for (const [index, route] of layout.routes) {
    if (route.label) continue;
    const { from, to, lines } = bundles[index];
    const places =
      from === to
        ? [selfLabelRect(layout.nodes[from], labelSize(lines))]
        : placesAround(halfWay(edgePoints(bundles[index], index, layout)), labelSize(lines));
    const label = places.find(isFree);
    if (!label) continue;
    taken.push(label);
    routes.set(index, { ...route, label });
  }
  return { ...layout, routes, allLabels: [...routes.values()].every(({ label }) => label) };
}
