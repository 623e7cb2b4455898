/**
 * Puts the operations of one cycle in an order in which they can run one after another. Whoever reads a register's old
 * value goes before whoever writes it, and the two ends of an edge of latency 0 keep their order.
 */
import type { Problem } from '../schedule/problem';
import type { AssemblyLine } from './record';
import type { Task } from './reserve';

/** A task of one iteration, or the part of it that falls in one cycle. */
export interface Issue {
  readonly task: Task;
  /** The stage that its iteration is in. */
  readonly age: number;
  readonly lines: readonly AssemblyLine[];
  readonly writes: ReadonlySet<string>;
  /** The registers that it reads as they were before the cycle, and as the cycle leaves them. */
  readonly readsOld: readonly string[];
  readonly readsNew: readonly string[];
}

/** Absent where some wait for each other, as in a swap. `tight` holds the edges of latency 0, by `tightEdges`. */
export function inOrder(
  issues: readonly Issue[],
  tight: ReadonlySet<string>,
  together: boolean,
): Issue[] | undefined {
  const precedes = (a: Issue, b: Issue): boolean =>
    a !== b &&
    (b.task.repeats !== undefined ||
      tight.has(`${a.task.op} ${b.task.op} ${a.age - b.age}`) ||
      b.readsNew.some((register) => a.writes.has(register)) ||
      (!together && a.readsOld.some((register) => b.writes.has(register))));
  const rank = ({ task }: Issue): number => Number(task.jumps ?? false);
  const left = issues.toSorted((a, b) => rank(a) - rank(b) || b.age - a.age);
  const waits = new Map(left.map((b) => [b, left.filter((a) => precedes(a, b)).length]));
  const ordered: Issue[] = [];
  while (left.length > 0) {
    const index = left.findIndex((each) => waits.get(each) === 0);
    if (index < 0) return undefined;
    const [next] = left.splice(index, 1);
    ordered.push(next);
    for (const each of left) if (precedes(next, each)) waits.set(each, (waits.get(each) ?? 0) - 1);
  }
  return ordered;
}

export const tightEdges = ({ edges }: Problem): Set<string> =>
  new Set(
    edges.flatMap(({ from, to, latency, distance }) => (latency <= 0 ? `${from} ${to} ${distance}` : [])),
  );
