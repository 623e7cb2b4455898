import { InputError } from '../../diagnostics';
import type { DotEdge, DotNode } from './dot-graph';

const MAX_NAMES_SHOWN = 12;

/**
 * The nodes in an order in which every one of `edges` points forwards. It is file order, except that a node is
 * pulled up in front of the first that needs it. Throws if the edges form a cycle.
 */
export function topologicalOrder(nodes: readonly DotNode[], edges: readonly DotEdge[]): DotNode[] {
  const incoming = nodes.map((): DotEdge[] => []);
  // Taken from the end, so the earliest predecessor goes last.
  for (const edge of edges.toSorted((a, b) => b.from - a.from)) incoming[edge.to].push(edge);

  const order = new Set<DotNode>();
  const onPath = new Set<number>();
  for (const root of nodes) {
    const path = [root.index];
    while (path.length > 0) {
      const node = path[path.length - 1];
      onPath.add(node);
      const edge = incoming[node].pop();
      if (!edge) {
        order.add(nodes[node]);
        onPath.delete(node);
        path.pop();
      } else if (onPath.has(edge.from)) {
        const cycle = path.slice(path.indexOf(edge.from));
        throw cycleError(cycle, nodes, edges);
      } else if (!order.has(nodes[edge.from])) path.push(edge.from);
    }
  }
  return [...order];
}

/** `backwards` follows the cycle against its edges. The edge written last is the one most likely to lack a distance. */
function cycleError(
  backwards: readonly number[],
  nodes: readonly DotNode[],
  edges: readonly DotEdge[],
): InputError {
  const previous = new Map(backwards.map((node, index) => [node, backwards[(index + 1) % backwards.length]]));
  const [closing] = edges.filter(({ from, to }) => previous.get(to) === from).slice(-1);
  const forwards = backwards.toReversed();
  const start = forwards.indexOf(closing.to);
  const names = [...forwards.slice(start), ...forwards.slice(0, start + 1)].map((node) => nodes[node].name);
  if (names.length > MAX_NAMES_SHOWN)
    names.splice(MAX_NAMES_SHOWN - 3, names.length - MAX_NAMES_SHOWN + 1, '…');
  return new InputError(
    'zero-distance-cycle',
    `the cycle ${names.join(' -> ')} has distance 0, so an operation would wait for itself; give [distance=1] to the edge that leads into the next iteration`,
    closing.span,
  );
}
