import { substitute } from '../ir/edit';
import { type Value, isLocal, valueKey } from '../ir/values';
import type { PipelineBlocks } from './pipeline-blocks';

/** An epilog's phi that gets the same value on every edge is that value. */
function bypassTrivialPhis({ epilogs, exit }: PipelineBlocks): void {
  const bypassed = new Map<string, Value>();
  for (const block of [...epilogs, ...(exit ? [exit] : [])]) {
    for (const arrival of block.arrivals.values()) {
      arrival.phi = substitute(arrival.phi, bypassed);
      const { id, operands } = arrival.phi;
      const inputs = new Set(operands.filter((operand) => !isLocal(operand, id)).map(valueKey));
      if (block !== exit && inputs.size === 1) bypassed.set(id, operands[0]);
    }
    for (const clone of block.clones) clone.instruction = substitute(clone.instruction, bypassed);
  }
}

/** Removes the phis that the moves left without a reader, and those that no longer choose between anything. */
export function removeDeadPhis(blocks: PipelineBlocks): void {
  bypassTrivialPhis(blocks);
  const { all, exit, condition, tally } = blocks;
  const phis = new Map(all.flatMap(({ arrivals }) => [...arrivals.values()].map(({ phi }) => [phi.id, phi])));
  const live = new Set<string>();
  const markLive = (values: readonly Value[]): void => {
    for (const value of values) if (value.kind === 'local') live.add(value.id);
  };
  for (const { clones } of all) for (const { instruction } of clones) markLive(instruction.operands);
  for (const { phi } of exit?.arrivals.values() ?? []) live.add(phi.id);
  markLive(condition ? [condition] : []);
  for (const id of live) markLive(phis.get(id)?.operands ?? []);

  for (const { arrivals } of all)
    for (const [key, { phi }] of arrivals)
      if (!live.has(phi.id)) {
        arrivals.delete(key);
        tally.removed++;
      }
}
