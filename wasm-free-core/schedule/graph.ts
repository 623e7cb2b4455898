import { perProblem } from './per-problem';
import type { Edge } from './problem';

/** One way of walking the dependence graph: with the edges or against them. */
export interface Direction {
  /** 1 forwards, -1 backwards. */
  readonly sign: 1 | -1;
  /** The edges by which a walk leaves each operation. */
  readonly edges: readonly (readonly Edge[])[];
}

export interface Graph {
  readonly forward: Direction;
  readonly backward: Direction;
  /** The strongly connected components, each in source order. */
  readonly components: readonly (readonly number[])[];
  readonly componentOf: readonly number[];
}

/** Where `edge` leads when it is walked in `direction`. */
export const farEnd = ({ sign }: Direction, edge: Edge): number => (sign > 0 ? edge.to : edge.from);

/** The least number of cycles from `from` to `to` within one iteration's schedule. It may be negative. */
export const delayOf = ({ latency, distance }: Edge, ii: number): number => latency - distance * ii;

export const graphOf = perProblem(({ ops, edges }): Graph => {
  const outgoing = ops.map((): Edge[] => []);
  const incoming = ops.map((): Edge[] => []);
  for (const edge of edges) {
    outgoing[edge.from].push(edge);
    incoming[edge.to].push(edge);
  }
  const forward: Direction = { sign: 1, edges: outgoing };
  const backward: Direction = { sign: -1, edges: incoming };

  // Kosaraju: walking backwards from the operation that finished last stays within its component.
  const components: number[][] = [];
  const componentOf = ops.map(() => -1);
  for (const root of finishingOrder(forward).reverse()) {
    if (componentOf[root] >= 0) continue;
    componentOf[root] = components.length;
    const members = flood([root], [backward], (op) => {
      if (componentOf[op] >= 0) return false;
      componentOf[op] = components.length;
      return true;
    });
    components.push(members.sort((a, b) => a - b));
  }
  return { forward, backward, components, componentOf };
});

/** `seeds`, and all that is reached from them. `enter` must accept an operation at most once. */
export function flood(
  seeds: readonly number[],
  directions: readonly Direction[],
  enter: (op: number, edge: Edge) => boolean,
): number[] {
  const reached = [...seeds];
  for (const op of reached)
    for (const direction of directions)
      for (const edge of direction.edges[op]) {
        const next = farEnd(direction, edge);
        if (enter(next, edge)) reached.push(next);
      }
  return reached;
}

/** Depth-first postorder, with a stack of our own because a chain may be thousands long. */
function finishingOrder({ edges }: Direction): number[] {
  const finished: number[] = [];
  const seen = edges.map(() => false);
  const edgesTaken = edges.map(() => 0);
  for (let root = 0; root < edges.length; root++) {
    const path = seen[root] ? [] : [root];
    while (path.length > 0) {
      const op = path[path.length - 1];
      seen[op] = true;
      if (edgesTaken[op] === edges[op].length) {
        finished.push(op);
        path.pop();
        continue;
      }
      const { to } = edges[op][edgesTaken[op]++];
      if (!seen[to]) path.push(to);
    }
  }
  return finished;
}

/** For each operation, the longest path of distance-0 edges that ends there: its depth forwards, its height backwards. */
export function pathLengths(direction: Direction): number[] {
  const lengths = direction.edges.map(() => 0);
  const ops = [...lengths.keys()];
  for (const op of direction.sign > 0 ? ops : ops.reverse())
    for (const edge of direction.edges[op]) {
      const next = farEnd(direction, edge);
      if (edge.distance === 0)
        lengths[next] = Math.max(lengths[next], lengths[op] + Math.max(edge.latency, 0));
    }
  return lengths;
}
