import { curveBasis, line } from 'd3-shape';
import { clamp, type Point, type Rect, type Size } from '../drawing/geometry';
import type { GraphLayout } from './graph-layout';
import type { Bundle } from './graph-model';
import { labelSize, SELF_EDGE_REACH } from './graph-shape';

export interface EdgeGeometry {
  /** It stops short of the target, where the head takes over. */
  readonly path: string;
  readonly tip: Point;
  readonly headDegrees: number;
  /** A long edge has longer dashes, since the browser works out all of them to paint any part of it. */
  readonly dashScale: number;
}

export const HEAD_LENGTH = 7;
/** How far a direct curve bows out, for its length. Opposite edges bow to opposite sides. */
const BOW = 0.12;
const MAX_BOW = 40;
const LENGTH_AT_PLAIN_DASHES = 500;
const MAX_DASH_SCALE = 12;

const smooth = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
)
  .curve(curveBasis)
  .digits(1);

const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);
const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});
const centreOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

export const selfLabelRect = (node: Rect, label: Size): Rect => ({
  x: node.x + node.width + SELF_EDGE_REACH,
  y: node.y + (node.height - label.height) / 2,
  ...label,
});

function selfPoints({ x, y, width, height }: Rect): Point[] {
  const [side, reach] = [x + width, SELF_EDGE_REACH - 3];
  return [
    { x: side, y: y + 5 },
    { x: side + reach / 2, y: y + 2 },
    { x: side + reach, y: y + 5 },
    { x: side + reach, y: y + height - 5 },
    { x: side + reach / 2, y: y + height - 4 },
    { x: side, y: y + height - 7 },
  ];
}

/** From the top or bottom of one node to that of the other. */
function directPoints(source: Rect, target: Rect): Point[] {
  const [a, b] = [centreOf(source), centreOf(target)];
  const middle = between(a, b, 0.5);
  const level = Math.abs(b.y - a.y) < source.height;
  const bend = level
    ? { x: middle.x, y: middle.y + Math.sign(b.x - a.x) * MAX_BOW }
    : { x: middle.x + clamp((b.y - a.y) * BOW, -MAX_BOW, MAX_BOW), y: middle.y };
  const portOf = ({ x, y, width, height }: Rect): Point => ({
    x: clamp(bend.x, x + width / 4, x + (width * 3) / 4),
    y: bend.y > y ? y + height : y,
  });
  return [portOf(source), bend, portOf(target)];
}

/** The point half way along a chain of segments. */
export function halfWay(points: readonly Point[]): Point {
  const lengths = points.slice(1).map((point, index) => distance(points[index], point));
  let left = lengths.reduce((total, length) => total + length, 0) / 2;
  for (const [index, length] of lengths.entries()) {
    if (left < length) return between(points[index], points[index + 1], left / length);
    left -= length;
  }
  return points[0];
}

/** The corners that the curve of an edge rounds off. */
export function edgePoints(
  { from, to }: Bundle,
  index: number,
  { routes, nodes }: GraphLayout,
): readonly Point[] {
  const routed = routes.get(index)?.points ?? [];
  if (routed.length > 0) return routed;
  return from === to ? selfPoints(nodes[from]) : directPoints(nodes[from], nodes[to]);
}

export function edgeGeometry(bundle: Bundle, index: number, layout: GraphLayout): EdgeGeometry {
  const points = edgePoints(bundle, index, layout);

  // A bend under the head would twist it.
  const tip = points[points.length - 1];
  const body = points.filter((point, place) => place === 0 || distance(point, tip) > HEAD_LENGTH + 1);
  const last = body[body.length - 1];
  const neck = between(tip, last, HEAD_LENGTH / Math.max(distance(tip, last), HEAD_LENGTH));

  return {
    path: smooth([...body, neck]) ?? '',
    tip,
    headDegrees: (Math.atan2(tip.y - last.y, tip.x - last.x) * 180) / Math.PI,
    dashScale: clamp(distance(points[0], tip) / LENGTH_AT_PLAIN_DASHES, 1, MAX_DASH_SCALE),
  };
}

/** The room that the layout kept for the label, or failing that a place on the edge. */
export function labelRect(bundle: Bundle, index: number, layout: GraphLayout): Rect {
  const kept = layout.routes.get(index)?.label;
  if (kept) return kept;
  const size = labelSize(bundle.lines);
  if (bundle.from === bundle.to) return selfLabelRect(layout.nodes[bundle.from], size);
  const middle = halfWay(edgePoints(bundle, index, layout));
  return { x: middle.x - size.width / 2, y: middle.y - size.height / 2, ...size };
}
