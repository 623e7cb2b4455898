import { substitute } from '../ir/edit';
import { type Value, valueKey } from '../ir/values';
import type { PipelineBlocks } from './pipeline-blocks';
import type { SideBlock } from './side-paths';

/** Below the kernel, a phi that gets the same value on every edge is that value. The exit block keeps its own. */
function bypassTrivialPhis({ epilogs, exit }: PipelineBlocks, sides: readonly SideBlock[]): void {
  const bypassed = new Map<string, Value>();
  for (const block of [...epilogs, ...(exit ? [exit] : []), ...sides]) {
    for (const arrival of block.arrivals.values()) {
      arrival.phi = substitute(arrival.phi, bypassed);
      const { id, operands } = arrival.phi;
      if (block !== exit && new Set(operands.map(valueKey)).size === 1) bypassed.set(id, operands[0]);
    }
    for (const clone of block.clones) clone.instruction = substitute(clone.instruction, bypassed);
  }
  for (const { outputs } of sides)
    for (const [id, value] of outputs)
      outputs.set(id, (value.kind === 'local' && bypassed.get(value.id)) || value);
}

/** Removes the phis that the moves left without a reader, and those that no longer choose between anything. */
export function removeDeadPhis(blocks: PipelineBlocks, sides: readonly SideBlock[]): void {
  bypassTrivialPhis(blocks, sides);
  const { exit, condition, kernelOutputs, tally } = blocks;
  const all = [...blocks.all, ...sides];
  const phis = new Map(all.flatMap(({ arrivals }) => [...arrivals.values()].map(({ phi }) => [phi.id, phi])));
  const live = new Set<string>();
  const markLive = (values: Iterable<Value>): void => {
    for (const value of values) if (value.kind === 'local') live.add(value.id);
  };
  for (const { clones } of all) for (const { instruction } of clones) markLive(instruction.operands);
  for (const { outputs } of sides) markLive(outputs.values());
  for (const { phi } of exit?.arrivals.values() ?? []) live.add(phi.id);
  markLive([...(condition ? [condition] : []), ...(exit ? [] : kernelOutputs.values())]);
  for (const id of live) markLive(phis.get(id)?.operands ?? []);

  for (const { arrivals } of all)
    for (const [key, { phi }] of arrivals)
      if (!live.has(phi.id)) {
        arrivals.delete(key);
        tally.removed++;
      }
}
