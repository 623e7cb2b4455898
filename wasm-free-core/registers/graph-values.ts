import { I32 } from '../ir/types';
import { local, poison } from '../ir/values';
import type { Problem } from '../schedule/problem';
import type { Machine } from '../target/machine';
import { fileFor } from './files';
import type { RegisterUse, RegisterValue, ValueRead } from './values';

/**
 * The values of a drawn graph: one integer for each node with a true edge that does not pass through memory. Its IR
 * has more, since there every edge carries a value so that verification can see it.
 */
export function graphValuesOf({ ops, edges }: Problem, machine: Machine): RegisterUse {
  const flows = edges.filter(({ kind, memory, latency }) => kind === 'true' && !memory && latency >= 0);
  const depths = new Map<number, number>();
  for (const { from, distance } of flows) depths.set(from, Math.max(distance, depths.get(from) ?? 0));
  const operations = ops.map(() => ({ writes: [] as number[], reads: [] as ValueRead[] }));
  const values = [...depths].map(([op, depth], index): RegisterValue => {
    operations[op].writes.push(index);
    const seeds = Array.from({ length: depth }, () => poison(I32));
    const storage = { file: fileFor(machine, 'int'), width: 1, align: 1 };
    return { local: local({ id: ops[op].id, type: I32 }), kind: 'result', op, seeds, ...storage };
  });
  for (const { from, to, distance } of flows)
    operations[to].reads.push({ value: operations[from].writes[0], distance });
  return { values, operations, liveOuts: [] };
}
