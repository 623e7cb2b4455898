/**
 * The ordering phase of swing modulo scheduling (Llosa, González, Ayguadé and Valero, 1996).
 *
 * The tightest recurrences come first. Within a set the order swings between predecessors and successors of what
 * is already ordered, so that an operation mostly finds placed neighbours on one side only, and can sit next to them.
 * Only edges of distance 0 count, and a recurrence is a whole strongly connected component rather than one circuit.
 */
import { farEnd, flood, graphOf, pathLengths, type Direction, type Graph } from './graph';
import { perProblem } from './per-problem';
import type { Problem } from './problem';
import { recurrentComponents } from './recurrence-bound';
import type { SwingAttributes, SwingOrder } from './solution';

export function orderForSwing(problem: Problem): SwingOrder {
  const graph = graphOf(problem);
  const attributes = attributesOf(graph);
  const sets = partition(problem, graph);
  return { attributes, sets, order: sweepSets(graph, sets, attributes) };
}

export const swingOrderOf = perProblem(orderForSwing);

function attributesOf({ forward, backward }: Graph): SwingAttributes[] {
  const [depths, heights] = [pathLengths(forward), pathLengths(backward)];
  const length = depths.reduce((most, depth) => Math.max(most, depth), 0);
  return depths.map((depth, op) => {
    const alap = length - heights[op];
    return { asap: depth, alap, mobility: alap - depth, depth, height: heights[op] };
  });
}

/** Recurrences, each with the operations on paths between it and earlier sets; then the connected components left. */
function partition(problem: Problem, { forward, backward }: Graph): number[][] {
  const sets: number[][] = [];
  const taken = new Set<number>();
  const take = (op: number) => !taken.has(op) && Boolean(taken.add(op));
  // What the sets so far lead to, and what leads to them. Both only grow, which keeps the whole partition linear.
  const [descendants, ancestors] = [new Set<number>(), new Set<number>()];
  const grow = (found: Set<number>, seeds: number[], direction: Direction) =>
    flood(
      seeds,
      [direction],
      (op, { distance }) => distance === 0 && !found.has(op) && Boolean(found.add(op)),
    );

  for (const { ops } of recurrentComponents(problem)) {
    const fresh = ops.filter(take);
    if (fresh.length === 0) continue;
    const onPaths = (direction: Direction, goal: Set<number>) =>
      flood(fresh, [direction], (op, { distance }) => distance === 0 && goal.has(op) && take(op)).slice(
        fresh.length,
      );
    const set = [...fresh, ...onPaths(forward, ancestors), ...onPaths(backward, descendants)];
    grow(descendants, set, forward);
    grow(ancestors, set, backward);
    sets.push(set);
  }
  for (const op of problem.ops.keys()) if (take(op)) sets.push(flood([op], [forward, backward], take));
  return sets.map((set) => set.sort((a, b) => a - b));
}

interface Sweep {
  readonly direction: Direction;
  /** Depth going up, height going down. */
  readonly priority: readonly number[];
  /** The operations, of any set, that have an ordered neighbour behind them. */
  readonly touched: Set<number>;
  /** Those of the current set that are not yet ordered. */
  ready: Set<number>;
}

function sweepSets(
  graph: Graph,
  sets: readonly number[][],
  attributes: readonly SwingAttributes[],
): number[] {
  const order: number[] = [];
  const bottomUp: Sweep = {
    direction: graph.backward,
    priority: attributes.map(({ depth }) => depth),
    touched: new Set(),
    ready: new Set(),
  };
  const topDown: Sweep = {
    direction: graph.forward,
    priority: attributes.map(({ height }) => height),
    touched: new Set(),
    ready: new Set(),
  };
  const sweeps = [bottomUp, topDown];

  const mostUrgent = (ops: Iterable<number>, { priority }: Sweep): number => {
    let best = -1;
    for (const op of ops)
      if (
        best < 0 ||
        (priority[best] - priority[op] || attributes[op].mobility - attributes[best].mobility || op - best) <
          0
      )
        best = op;
    return best;
  };

  for (const set of sets) {
    const left = new Set(set);
    for (const each of sweeps) each.ready = new Set(set.filter((op) => each.touched.has(op)));
    let sweep = bottomUp;
    while (left.size > 0) {
      if (sweep.ready.size === 0) sweep = topDown.ready.size > 0 ? topDown : bottomUp;
      const op = mostUrgent(sweep.ready.size > 0 ? sweep.ready : left, sweep);
      order.push(op);
      left.delete(op);
      for (const { direction, touched, ready } of sweeps) {
        ready.delete(op);
        for (const edge of direction.edges[op]) {
          if (edge.distance > 0) continue;
          const next = farEnd(direction, edge);
          touched.add(next);
          if (left.has(next)) ready.add(next);
        }
      }
    }
  }
  return order;
}
