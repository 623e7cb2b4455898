/** What labels call the values of each copy: `(i + 1)`, `sum₁`. */
import type { LoopFacts } from '../../analysis/loop-facts';
import { type Instruction, type Phi, incomingValue } from '../../ir/instructions';
import { phisOf } from '../../ir/module';
import { local } from '../../ir/values';
import { Wording } from '../../naming/wording';

const SUBSCRIPT_ZERO = 0x2080;

export const subscripted = (name: string | undefined, index: number): string | undefined =>
  name === undefined || index === 0 ? name : `${name}${String.fromCharCode(SUBSCRIPT_ZERO + index)}`;

export class Variables {
  private readonly wording: Wording;
  /** By the id of each phi's next value. */
  private readonly updated = new Map<string, Phi>();

  constructor(facts: LoopFacts) {
    this.wording = new Wording(facts);
    for (const phi of phisOf(facts.loop.header)) {
      const next = incomingValue(phi, facts.loop.latch.label);
      if (next.kind === 'local') this.updated.set(next.id, phi);
    }
  }

  nameOf(phi: Phi): string {
    return this.wording.brief(local(phi));
  }

  /** For a copy of the instruction `id`. The next value of a variable is named as the next copy knows it. */
  inCopy(
    id: string,
    { opcode, operands: [from, step], variable }: Instruction,
    index: number,
  ): string | undefined {
    const phi = this.updated.get(id);
    if (!phi) return subscripted(variable, index);
    const stepsPhi = from?.kind === 'local' && from.id === phi.id && step?.kind === 'int';
    if (stepsPhi && (opcode === 'add' || opcode === 'sub')) {
      const change = opcode === 'add' ? step.value : -step.value;
      return `(${this.nameOf(phi)} ${change < 0n ? `- ${-change}` : `+ ${change}`})`;
    }
    return subscripted(variable, variable === phi.variable ? index + 1 : index);
  }
}
