import { curveBasis, line } from 'd3-shape';
import type { Point, Rect, Size } from '../drawing/geometry';
import type { GraphLayout } from './graph-layout';
import type { Bundle } from './graph-model';
import { labelSize, SELF_EDGE_REACH } from './graph-shape';

export interface EdgeGeometry {
  /** It stops short of the target, where the head takes over. */
  readonly path: string;
  readonly tip: Point;
  readonly headDegrees: number;
  /** The room that the layout kept for the label, or failing that a place on the edge. */
  readonly label: Rect;
}

export const HEAD_LENGTH = 7;
/** How far a direct curve bows out, for its length. Opposite edges bow to opposite sides. */
const BOW = 0.12;
const MAX_BOW = 40;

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

/** Where the line from the centre of `node` towards `point` leaves it. */
function borderTowards(node: Rect, point: Point): Point {
  const centre = centreOf(node);
  const across = node.width / 2 / Math.abs(point.x - centre.x);
  const down = node.height / 2 / Math.abs(point.y - centre.y);
  return between(centre, point, Math.min(across, down, 1));
}

function directPoints(source: Rect, target: Rect): Point[] {
  const [a, b] = [centreOf(source), centreOf(target)];
  const bow = Math.min(BOW, MAX_BOW / distance(a, b));
  const middle = between(a, b, 0.5);
  const bend = { x: middle.x + (b.y - a.y) * bow, y: middle.y - (b.x - a.x) * bow };
  return [borderTowards(source, bend), bend, borderTowards(target, bend)];
}

/** The point half way along a chain of segments. */
function halfWay(points: readonly Point[]): Point {
  const lengths = points.slice(1).map((point, index) => distance(points[index], point));
  let left = lengths.reduce((total, length) => total + length, 0) / 2;
  for (const [index, length] of lengths.entries()) {
    if (left < length) return between(points[index], points[index + 1], left / length);
    left -= length;
  }
  return points[0];
}

export function edgeGeometry({ from, to, lines }: Bundle, index: number, layout: GraphLayout): EdgeGeometry {
  const route = layout.routes.get(index);
  const [source, target] = [layout.nodes[from], layout.nodes[to]];
  const unrouted = (): Point[] => (from === to ? selfPoints(source) : directPoints(source, target));
  const points = route && route.points.length > 0 ? route.points : unrouted();

  // A bend under the head would twist it.
  const tip = points[points.length - 1];
  const body = points.filter((point, place) => place === 0 || distance(point, tip) > HEAD_LENGTH + 1);
  const last = body[body.length - 1];
  const neck = between(tip, last, HEAD_LENGTH / Math.max(distance(tip, last), HEAD_LENGTH));

  const size = labelSize(lines);
  const middle = halfWay(points);
  const onEdge = { x: middle.x - size.width / 2, y: middle.y - size.height / 2, ...size };
  return {
    path: smooth([...body, neck]) ?? '',
    tip,
    headDegrees: (Math.atan2(tip.y - last.y, tip.x - last.x) * 180) / Math.PI,
    label: route?.label ?? (from === to ? selfLabelRect(source, size) : onEdge),
  };
}
