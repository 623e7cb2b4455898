/** Each way out of the loop now has several copies. The code after it gets each value from the copy that left. */
import type { LoopFacts } from '../../analysis/loop-facts';
import { bodyOf } from '../../analysis/loops';
import { buildCfg } from '../../ir/cfg';
import { usersIn } from '../../ir/edit';
import { type Instruction, isPhi } from '../../ir/instructions';
import type { Block } from '../../ir/module';
import type { Names } from '../../ir/names';
import { SsaVariable, reconnectUses } from '../../ir/ssa';
import { type Value, local } from '../../ir/values';
import { removeTrivialPhis } from '../canonical/simplify';
import type { Copy } from './copies';

export class Exits {
  /** The loop's instructions that are read after it, by id. */
  readonly readAfter: ReadonlyMap<string, Instruction>;
  private readonly outside: readonly Block[];
  private readonly assignments: { id: string; label: string; value: Value }[] = [];
  /** By the label of a block of the original loop, the blocks that leave in its place. */
  private readonly leavers: ReadonlyMap<string, string[]>;

  constructor(private readonly facts: LoopFacts) {
    const { fn, loop } = facts;
    this.outside = fn.blocks.filter(({ label }) => !loop.labels.has(label));
    const users = usersIn(this.outside.flatMap((block) => block.instructions));
    this.readAfter = new Map(bodyOf(loop).flatMap((each) => (users.has(each.id) ? [[each.id, each]] : [])));
    this.leavers = new Map(loop.blocks.map(({ label }) => [label, []]));
  }

  /** From the end of this block on, `value` stands for the original's `id`. */
  assign(id: string, label: string, value: Value): void {
    if (this.readAfter.has(id)) this.assignments.push({ id, label, value });
  }

  assignAll(copy: Copy): void {
    for (const { label, instructions } of this.facts.loop.blocks)
      for (const each of instructions) this.assign(each.id, copy.label(label), copy.value(local(each)));
  }

  addLeaver(original: Block, label: string): void {
    this.leavers.get(original.label)?.push(label);
  }

  /** Call it once the new blocks are in the function. */
  reconnect(names: Names): void {
    const { fn } = this.facts;
    for (const block of this.outside)
      block.instructions = block.instructions.map((each) => this.fromLeavers(each));
    const cfg = buildCfg(fn);
    const variables = new Map(
      [...this.readAfter].map(([id, each]) => [
        id,
        new SsaVariable(cfg, names, { ...each, id: `${id}.out` }),
      ]),
    );
    for (const { id, label, value } of this.assignments) variables.get(id)?.assign(label, value);
    reconnectUses(this.outside, variables);
    removeTrivialPhis(fn.blocks, fn);
  }

  private fromLeavers(instruction: Instruction): Instruction {
    if (!isPhi(instruction)) return instruction;
    const sources = instruction.sources.map((source) => this.leavers.get(source) ?? [source]);
    const operands = sources.flatMap((labels, index) => labels.map(() => instruction.operands[index]));
    return { ...instruction, operands, sources: sources.flat() };
  }
}
