// Where the values of a function come from, judged from its text alone and without regard to order.
import type { Instruction } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import type { Func, Parameter } from '../ir/module';
import { laneType } from '../ir/types';
import type { Value } from '../ir/values';

export type Definition = Parameter | Instruction;

const isPointer = (value: Value): boolean => laneType(value.type).kind === 'pointer';

export class Flow {
  readonly instructions: readonly Instruction[];
  private readonly definitions = new Map<string, Definition>();
  /** The values that are stored in each stack slot. */
  private readonly stored = new Map<Definition, Value[]>();
  private readonly counts: Value[] = [];

  constructor(fn: Func) {
    this.instructions = fn.blocks.flatMap((block) => block.instructions);
    for (const definition of [...fn.parameters, ...this.instructions])
      this.definitions.set(definition.id, definition);
    for (const instruction of this.instructions) {
      if (intrinsicOf(instruction)?.endsWith('set.loop.iterations'))
        this.counts.push(instruction.operands[0]);
      const slot = instruction.opcode === 'store' && this.slotOf(instruction.operands[1]);
      if (!slot) continue;
      const values = this.stored.get(slot) ?? [];
      values.push(instruction.operands[0]);
      this.stored.set(slot, values);
    }
  }

  private definitionOf(value: Value): Definition | undefined {
    return value.kind === 'local' ? this.definitions.get(value.id) : undefined;
  }

  /** The stack slot that an address plainly lies in. */
  private slotOf(address: Value): Definition | undefined {
    for (let hops = 0, at = this.definitionOf(address); at && 'opcode' in at && hops < 16; hops++) {
      if (at.opcode === 'alloca') return at;
      at =
        at.opcode === 'getelementptr' || at.opcode === 'bitcast'
          ? this.definitionOf(at.operands[0])
          : undefined;
    }
    return undefined;
  }

  private inputsOf(instruction: Instruction): readonly Value[] {
    if (intrinsicOf(instruction) === 'loop.decrement') return this.counts;
    if (instruction.opcode !== 'load') return instruction.operands;
    const slot = this.slotOf(instruction.operands[0]);
    return (slot && this.stored.get(slot)) ?? [];
  }

  /** All that these values are computed from, nearest first. A trail ends at a load from unknown memory. */
  sources(
    values: readonly Value[],
    follows: (input: Value, user: Instruction) => boolean = () => true,
  ): Set<Definition> {
    const found = new Set(values.flatMap((value) => this.definitionOf(value) ?? []));
    for (const definition of found) {
      if (!('opcode' in definition)) continue;
      for (const input of this.inputsOf(definition)) {
        const source = this.definitionOf(input);
        if (source && follows(input, definition)) found.add(source);
      }
    }
    return found;
  }

  /** What decides the branches. */
  steering(): Set<Definition> {
    const branches = this.instructions.filter(({ opcode }) => opcode === 'br' || opcode === 'switch');
    return new Set([...branches, ...this.sources(branches.flatMap(({ operands }) => operands.slice(0, 1)))]);
  }

  /** The pointers that the chosen operands are based on. An index is not a base. */
  private bases(operandsOf: (instruction: Instruction) => readonly Value[]): Set<Definition> {
    return this.sources(
      this.instructions.flatMap(operandsOf).filter(isPointer),
      (input, user) => user.opcode !== 'getelementptr' || isPointer(input),
    );
  }

  /** The pointers that other code gets to see. */
  shared(): Set<Definition> {
    return this.bases((each) =>
      each.opcode === 'call' && intrinsicOf(each) === undefined ? each.operands : [],
    );
  }

  /** The pointers through which memory may be reached; the others only mark places, such as an array's end. */
  dereferenced(): Set<Definition> {
    return this.bases(({ opcode, operands }) => {
      if (opcode === 'store') return this.slotOf(operands[1]) ? [] : operands;
      return opcode === 'load' || opcode === 'call' ? operands : [];
    });
  }
}
