/** Replaces `base + i * size` with pointers that step, as the streams were planned. */
import * as P from '../analysis/polynomial';
import type { Span } from '../diagnostics';
import type { MemoryAccess } from '../ir/access';
import { phi } from '../ir/builder';
import { copyWith } from '../ir/copy';
import type { ElementPointer, Instruction } from '../ir/instructions';
import { terminatorOf } from '../ir/module';
import { I8 } from '../ir/types';
import { type Value, intConstant, local } from '../ir/values';
import { buildAddress, buildInteger, indexType } from '../transform/materialize';
import type { BodyRewrite } from './body-rewrite';
import type { Stream } from './streams';
import { ELIDED, type Wording } from '../naming/wording';

/** A new induction variable whose step is an operation of its own. */
export interface SteppedVariable {
  readonly start: Value;
  readonly next: Value;
  readonly step: P.Polynomial;
  readonly name: string;
  /** Whether memory is touched through it in every iteration, so that it cannot come round to a value twice. */
  readonly neverRepeats: boolean;
}

const offsetBy = (id: string, pointer: Value, bytes: Value, span?: Span): ElementPointer => ({
  id,
  opcode: 'getelementptr',
  elementType: I8,
  type: pointer.type,
  operands: [pointer, bytes],
  flags: [],
  span,
});

export const withAddress = ({ instruction, addressOperand }: MemoryAccess, address: Value): Instruction =>
  copyWith(instruction, instruction.id, instruction.operands.with(addressOperand, address));

class Reducer {
  readonly variables: SteppedVariable[] = [];
  readonly phis: Instruction[] = [];
  readonly steps: Instruction[] = [];
  /** For each access, the instructions that take its place. */
  readonly replacements = new Map<string, Instruction[]>();
  private readonly sharedIndices = new Map<string, Value>();

  constructor(
    private readonly rewrite: BodyRewrite,
    private readonly wording: Wording,
  ) {}

  reduce(stream: Stream): void {
    const { before, facts, absorbedBy } = this.rewrite;
    const [{ access: first }] = stream.members;
    const name = this.wording.arrayOf(first.address);
    const startOf = (offset: bigint): Value =>
      buildAddress(before, `${name}.start`, P.plus(stream.start, offset), facts.layout);
    if (stream.mode === 'indexed') {
      let index: Value | undefined;
      for (const { access, offset } of stream.members) {
        const base = startOf(offset);
        if (base.kind === 'local' && this.wording.brief(base) === ELIDED)
          this.rewrite.valueNames.set(base.id, `the base for ${this.wording.touched(access)}`);
        this.address(access, base, (index ??= this.sharedIndex(stream)));
      }
      return;
    }
    const moving = stream.mode === 'fixed' ? undefined : this.induction(`${name}.ptr`, startOf(0n), stream);
    const pointer = moving?.current ?? startOf(0n);
    for (const { access, offset } of stream.members)
      this.address(access, pointer, intConstant(indexType(facts.layout), offset));
    if (moving && stream.mode === 'post-increment') {
      this.replacements.get(first.instruction.id)?.push(moving.step);
      absorbedBy.set(moving.step.id, first.instruction.id);
    } else if (moving)
      this.stepExplicitly(this.wording.addressText(first.address), startOf(0n), moving.step, stream);
  }

  private address(access: MemoryAccess, base: Value, bytes: Value): void {
    const { id, span } = access.instruction;
    if (bytes.kind === 'int' && bytes.value === 0n) {
      this.replacements.set(id, [withAddress(access, base)]);
      return;
    }
    const sum = offsetBy(
      this.rewrite.names.fresh(`${this.wording.arrayOf(access.address)}.at`),
      base,
      bytes,
      span,
    );
    this.rewrite.absorbedBy.set(sum.id, id);
    this.replacements.set(id, [sum, withAddress(access, local(sum))]);
  }

  private induction(name: string, start: Value, stream: Stream): { current: Value; step: Instruction } {
    const { names, before, facts } = this.rewrite;
    const { type } = start;
    const bytes = buildInteger(before, `${name}.step`, stream.step, indexType(facts.layout));
    const current = local({ id: names.fresh(name), type });
    const id = names.fresh(`${current.id}.next`);
    const step: Instruction =
      type.kind === 'pointer'
        ? offsetBy(id, current, bytes)
        : { id, opcode: 'add', type, operands: [current, bytes], flags: [] };
    const words =
      type.kind === 'pointer'
        ? `the pointer into ${this.wording.arrayOf(stream.members[0].access.address)}`
        : 'the offset';
    this.rewrite.valueNames.set(current.id, words).set(id, `${words}, stepped,`);
    this.phis.push(
      phi(current.id, type, [
        [start, facts.loop.preheader.label],
        [local(step), facts.loop.latch.label],
      ]),
    );
    return {
      current,
      step: {
        ...step,
        span: facts.induction.arithmetic.definitionOf(stream.members[0].access.address)?.span,
      },
    };
  }

  private stepExplicitly(name: string, start: Value, step: Instruction, stream: Stream): void {
    this.steps.push(step);
    this.rewrite.captions.set(step.id, `step ${name}`);
    const neverRepeats = stream.members.some(({ access }) => !access.masked);
    this.variables.push({ start, next: local(step), step: stream.step, name, neverRepeats });
  }

  private sharedIndex(stream: Stream): Value {
    const key = P.polynomialKey(stream.step);
    const known = this.sharedIndices.get(key);
    if (known) return known;
    const start = intConstant(indexType(this.rewrite.facts.layout), 0);
    const { current, step } = this.induction('offset', start, stream);
    this.stepExplicitly('offset', start, step, stream);
    this.sharedIndices.set(key, current);
    return current;
  }
}

export function strengthReduce(
  rewrite: BodyRewrite,
  streams: readonly Stream[],
  wording: Wording,
): SteppedVariable[] {
  const reducer = new Reducer(rewrite, wording);
  for (const stream of streams) reducer.reduce(stream);
  const { header, latch } = rewrite.facts.loop;
  rewrite.eachInstruction((instruction, output) => {
    const replacement = reducer.replacements.get(instruction.id);
    if (replacement) output.push(...replacement);
    else output.push(instruction);
  });
  header.instructions = [...reducer.phis, ...header.instructions];
  latch.instructions = [...latch.instructions.slice(0, -1), ...reducer.steps, terminatorOf(latch)];
  return reducer.variables;
}
