/** Copies of a loop's body, laid end to end. The first keeps every id and label, and copy k adds `.uk` to them. */
import type { LoopFacts } from '../../analysis/loop-facts';
import { substitute } from '../../ir/edit';
import { type Instruction, type Phi, incomingValue, isPhi, isTerminator } from '../../ir/instructions';
import { type Block, phisOf } from '../../ir/module';
import type { Names } from '../../ir/names';
import { type Value, intConstant, isLocal, local } from '../../ir/values';

/** One iteration of the original loop, in its new place. */
export class Copy {
  /** By the original's id. The header's phis are not copied: they stand for the values that the copy was given. */
  private readonly values: Map<string, Value>;
  private readonly labels = new Map<string, string>();

  /** `header` is the label of the block that it begins in. */
  constructor(
    private readonly facts: LoopFacts,
    private readonly rename: (id: string) => string,
    header: string,
    given: ReadonlyMap<string, Value>,
  ) {
    this.values = new Map(given);
    for (const block of facts.loop.blocks)
      this.labels.set(block.label, block === facts.loop.header ? header : rename(block.label));
  }

  readonly label = (original: string): string => this.labels.get(original) ?? original;

  value(original: Value): Value {
    return (original.kind === 'local' && this.values.get(original.id)) || original;
  }

  /** What it hands to the next iteration for this phi. */
  next(phi: Phi): Value {
    return this.value(incomingValue(phi, this.facts.loop.latch.label));
  }

  /** The latch comes last, and still branches to this copy's own header. */
  blocks(adjust: (copy: Instruction, original: Instruction) => Instruction = (copy) => copy): Block[] {
    const { header, blocks } = this.facts.loop;
    const originals = blocks.map((block) =>
      block.instructions.filter((each) => block !== header || !isPhi(each)),
    );
    const ids = new Map(originals.flat().map(({ id }) => [id, this.rename(id)]));
    for (const { id, type } of originals.flat()) this.values.set(id, local({ id: ids.get(id) ?? id, type }));
    const copyOf = (original: Instruction): Instruction => {
      const copy = { ...substitute(original, this.values), id: ids.get(original.id) ?? original.id };
      if (isTerminator(copy)) return { ...copy, targets: copy.targets.map(this.label) };
      return adjust(isPhi(copy) ? { ...copy, sources: copy.sources.map(this.label) } : copy, original);
    };
    return blocks.map((block, index) => ({
      ...block,
      label: this.label(block.label),
      instructions: originals[index].map(copyOf),
    }));
  }
}

export const renaming =
  (names: Names, index: number) =>
  (id: string): string =>
    index === 0 ? id : names.fresh(`${id}.u${index}`);

/** The instructions that move a phi on by a constant, by id. */
export function constantSteps({ loop, induction }: LoopFacts): Set<string> {
  return new Set(
    phisOf(loop.header).flatMap((phi) => {
      const step = induction.arithmetic.definitionOf(incomingValue(phi, loop.latch.label));
      const moves =
        step && ['add', 'sub', 'getelementptr'].includes(step.opcode) && step.operands.length === 2;
      return moves && isLocal(step.operands[0], phi.id) && step.operands[1].kind === 'int' ? step.id : [];
    }),
  );
}

/**
 * The operands that take `times` such steps at once, so that the copies of `i + 1` do not wait for each other.
 * Absent if the constant would not fit, since the step's promise not to wrap would then be lost.
 */
export function stepsAtOnce(
  { operands: [counter, step], flags }: Instruction,
  times: number,
): Value[] | undefined {
  if (step.kind !== 'int' || (step.value < 0n && flags.includes('nuw'))) return undefined;
  const total = step.value * BigInt(times);
  return BigInt.asIntN(step.type.bits, total) === total
    ? [counter, intConstant(step.type, total)]
    : undefined;
}
