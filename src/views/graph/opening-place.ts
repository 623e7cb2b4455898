import { max } from 'd3-array';
import { clamp, type Rect, type Size } from '../drawing/geometry';

const MAX_TRIED = 100;
/** An earlier place is better, so it need only show this share of what the fullest one does. */
const FULL_ENOUGH = 0.5;

/**
 * The node at which a graph opens that does not fit `room`: the first with a fair number of others in sight.
 * The very first may stand alone, above a fan of edges.
 */
export function openingPlace(nodes: readonly Rect[], graph: Size, room: Size): Rect | undefined {
  function countInSight({ x, y, width, height }: Rect): number {
    const left = clamp(x + (width - room.width) / 2, 0, graph.width - room.width);
    const top = clamp(y + (height - room.height) / 2, 0, graph.height - room.height);
    return nodes.filter(
      (node) =>
        node.x >= left &&
        node.y >= top &&
        node.x + node.width <= left + room.width &&
        node.y + node.height <= top + room.height,
    ).length;
  }
  const counts = nodes.slice(0, MAX_TRIED).map(countInSight);
  const enough = FULL_ENOUGH * (max(counts) ?? 0);
  return nodes.at(counts.findIndex((count) => count >= enough));
}
