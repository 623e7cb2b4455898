/**
 * Rebuilds SSA form for a variable that is assigned in several blocks. After Braun and others, "Simple and Efficient
 * Construction of Static Single Assignment Form": ask each predecessor for the value, with a phi wherever paths
 * meet. We place those phis freely, and leave the needless ones to simplification.
 */
import { phi } from './builder';
import type { Cfg } from './cfg';
import { mapOperands } from './edit';
import { type Instruction, isPhi } from './instructions';
import type { Block } from './module';
import type { Names } from './names';
import type { Type } from './types';
import { type Value, local } from './values';

export class SsaVariable {
  private readonly atEnds = new Map<string, Value>();
  private readonly atStarts = new Map<string, Value>();
  private readonly merges: { readonly label: string; readonly id: string }[] = [];

  /** `variable` is its name in the source, if it has one. */
  constructor(
    private readonly cfg: Cfg,
    private readonly names: Names,
    private readonly model: { readonly id: string; readonly type: Type; readonly variable?: string },
  ) {}

  /** The last assignment in a block. Make all of them before asking for any value. */
  assign(label: string, value: Value): void {
    this.atEnds.set(label, value);
  }

  atEnd(label: string): Value {
    return this.atEnds.get(label) ?? this.atStart(label);
  }

  atStart(label: string): Value {
    const walked: string[] = [];
    let value = this.atStarts.get(label);
    for (let current = label; !value;) {
      walked.push(current);
      const sources = this.cfg.isReachable(current) ? this.cfg.predecessors(current) : [];
      if (sources.length === 0) value = { kind: 'undef', type: this.model.type };
      else if (sources.length > 1) value = this.merge(current);
      else {
        [current] = sources;
        value = this.atEnds.get(current) ?? this.atStarts.get(current);
      }
    }
    for (const each of walked) this.atStarts.set(each, value);
    return value;
  }

  /** Adds the phis that the answers so far rely on. Their own inputs may call for more, which join the list. */
  addPhis(): void {
    const { type, variable } = this.model;
    for (const { label, id } of this.merges) {
      const incoming = this.cfg.predecessors(label).map((source) => [this.atEnd(source), source] as const);
      this.cfg.block(label).instructions.unshift({ ...phi(id, type, incoming), variable });
    }
  }

  private merge(label: string): Value {
    const id = this.names.fresh(this.model.id);
    this.merges.push({ label, id });
    return local({ id, type: this.model.type });
  }
}

/** Gives every use in these blocks, of an id that has a variable, the definition that reaches it. */
export function reconnectUses(
  blocks: readonly Block[],
  variables: ReadonlyMap<string, SsaVariable>,
  home?: Block,
): void {
  const variableOf = (operand: Value): SsaVariable | undefined =>
    operand.kind === 'local' ? variables.get(operand.id) : undefined;
  for (const block of blocks)
    block.instructions = block.instructions.map((each): Instruction => {
      if (isPhi(each))
        return {
          ...each,
          operands: each.operands.map(
            (operand, index) => variableOf(operand)?.atEnd(each.sources[index]) ?? operand,
          ),
        };
      // In the block that defines them, only phis look further back than the definitions themselves.
      return block === home
        ? each
        : mapOperands(each, (operand) => variableOf(operand)?.atStart(block.label) ?? operand);
    });
  for (const variable of variables.values()) variable.addPhis();
}
