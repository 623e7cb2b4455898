import { grown } from '../../short-list';
import { perProblem } from '../per-problem';
import type { Edge } from '../problem';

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
  edges.forEach((edge) => {
    const { from, to } = edge;
    outgoing[from] = grown(outgoing[from], edge);
    incoming[to] = grown(incoming[to], edge);
  });
  const forward: Direction = { sign: 1, edges: outgoing };
  const backward: Direction = { sign: -1, edges: incoming };

  // Kosaraju: walking backwards from the operation that finished last stays within its component.
  const components: number[][] = [];
  const componentOf = ops.map(() => -1);
  const join = (op: number): boolean => {
    if (componentOf[op] >= 0) return false;
    componentOf[op] = components.length;
    return true;
  };
  const againstEdges = [backward];
  finishingOrder(forward)
    .reverse()
    .forEach((root) => {
      if (!join(root)) return;
      const members = flood([root], againstEdges, join);
      components.push(members.length > 1 ? members.sort((a, b) => a - b) : members);
    });
  return { forward, backward, components, componentOf };
});

/** `seeds`, and all that is reached from them. `enter` must accept an operation at most once. */
export function flood(
  seeds: readonly number[],
  directions: readonly Direction[],
  enter: (op: number, edge: Edge) => boolean,
): number[] {
  const reached = seeds.slice();
  for (let next = 0; next < reached.length; next++)
    for (let way = 0; way < directions.length; way++) {
      const direction = directions[way];
      const edges = direction.edges[reached[next]];
      for (let at = 0; at < edges.length; at++) {
        const op = farEnd(direction, edges[at]);
        if (enter(op, edges[at])) reached.push(op);
      }
    }
  return reached;
}

/** Depth-first postorder, with a stack of our own because a chain may be thousands long. */
function finishingOrder({ edges }: Direction): number[] {
  const finished: number[] = [];
  const seen = edges.map(() => false);
  const edgesTaken = edges.map(() => 0);
  const path: number[] = [];
  edges.forEach((_, root) => {
    for (let op = seen[root] ? undefined : root; op !== undefined;) {
      seen[op] = true;
      const edge: Edge | undefined = edges[op][edgesTaken[op]++];
      if (!edge) {
        finished.push(op);
        op = path.pop();
      } else if (!seen[edge.to]) {
        path.push(op);
        op = edge.to;
      }
    }
  });
  return finished;
}

const knownLengths = new WeakMap<Direction, readonly number[]>();

/** For each operation, the longest path of distance-0 edges that ends there: its depth forwards, its height backwards. */
export function pathLengths(direction: Direction): readonly number[] {
  const known = knownLengths.get(direction);
  if (known) return known;
  const { sign, edges } = direction;
  const lengths = edges.map(() => 0);
  for (let op = sign > 0 ? 0 : edges.length - 1; op >= 0 && op < edges.length; op += sign) {
    const leaving = edges[op];
    for (let at = 0; at < leaving.length; at++) {
      const { from, to, latency, distance } = leaving[at];
      if (distance !== 0) continue;
      const next = sign > 0 ? to : from;
      const length = latency > 0 ? lengths[op] + latency : lengths[op];
      if (length > lengths[next]) lengths[next] = length;
    }
  }
  knownLengths.set(direction, lengths);
  return lengths;
}
