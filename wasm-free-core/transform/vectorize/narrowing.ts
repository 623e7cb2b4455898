/**
 * Whether a loop can be computed exactly in lanes of a given width. C widens bytes and halfwords to `int` before
 * any arithmetic, which taken at its word would leave every loop with four lanes.
 *
 * A value that is wider than a lane is represented by its low bits. Going backwards, we count how many of those
 * somebody needs. The low bits of a sum or a product depend only on the low bits of its operands. A right shift needs
 * more of them. Whatever looks at a whole value, such as a comparison, needs it to fit in a lane.
 */
import type { Instruction } from '../../ir/instructions';
import { intrinsicOf } from '../../ir/intrinsics';
import type { Type } from '../../ir/types';
import type { Value } from '../../ir/values';
import { type Ranges, bitLength } from './ranges';
import { type Reduction, type Term, isExtremum } from './reductions';

export interface Narrowing {
  readonly laneBits: number;
  /** By id, for what looks at whole values that were narrowed: whether the lanes hold them with a sign. */
  readonly signed: ReadonlyMap<string, boolean>;
  /** By the id of its link, the factors of a term that is too wide for a lane although each of them fits. */
  readonly products: ReadonlyMap<string, Instruction>;
}

export const bitsIn = (type: Type): number => (type.kind === 'int' || type.kind === 'float' ? type.bits : 0);

const LOW_BITS_SUFFICE = ['add', 'sub', 'mul', 'or', 'xor', 'select', 'trunc', 'sext', 'zext', 'freeze'];

class Demands implements Narrowing {
  readonly signed = new Map<string, boolean>();
  readonly products = new Map<string, Instruction>();
  private readonly needed = new Map<string, number>();

  constructor(
    readonly laneBits: number,
    private readonly ranges: Ranges,
    private readonly definitionOf: (value: Value) => Instruction | undefined,
  ) {}

  meetsTerm({ phi, fold }: Reduction, { link, value, factor, conditions }: Term): boolean {
    this.need([value, ...(factor ? [factor] : []), ...conditions.map((each) => each.value)], this.laneBits);
    if (bitsIn(phi.type) <= this.laneBits) return true;
    // A narrow lane has no value that is neutral to a wide minimum, so there must be an active lane.
    if (isExtremum(fold)) return conditions.length === 0 && this.needWhole(link, [value]);
    if (fold !== 'add') return false;
    const product = this.definitionOf(value);
    if (product?.opcode !== 'mul' || !this.needWhole(link, product.operands))
      return this.needWhole(link, [value]);
    this.products.set(link.id, product);
    return true;
  }

  meets(instruction: Instruction): boolean {
    const { id, opcode, type, operands } = instruction;
    const { laneBits } = this;
    const isWide = (each: { type: Type }): boolean => bitsIn(each.type) > laneBits;
    if (opcode === 'phi') return true;
    if (![instruction, ...operands].some(isWide)) return this.need(operands, laneBits);
    const needed = Math.min(this.needed.get(id) ?? 0, bitsIn(type));
    if (type.kind !== 'int') return false;
    if (LOW_BITS_SUFFICE.includes(opcode))
      return this.need(operands, isWide(instruction) ? needed : bitsIn(type));
    const [left, right] = operands;
    if (opcode === 'and') {
      const kept = right.kind === 'int' && right.value >= 0n ? bitLength(right.value) : needed;
      return this.need(operands, Math.min(needed, kept));
    }
    if (opcode === 'shl' || opcode === 'lshr' || opcode === 'ashr') {
      const { min, max } = this.ranges.of(right);
      if (min < 0n || max >= laneBits) return false;
      this.need([right], laneBits);
      const reach = opcode === 'shl' ? needed : needed + Number(max);
      if (reach <= laneBits) return this.need([left], reach);
      return this.needWhole(instruction, [left], opcode === 'ashr' ? [false, true] : [false]);
    }
    const intrinsic = intrinsicOf(instruction);
    if (intrinsic === 'abs') return this.needWhole(instruction, [left], [true]);
    return (opcode === 'icmp' || isExtremum(intrinsic)) && this.needWhole(instruction, operands);
  }

  private need(values: readonly Value[], bits: number): true {
    for (const value of values)
      if (value.kind === 'local') this.needed.set(value.id, Math.max(bits, this.needed.get(value.id) ?? 0));
    return true;
  }

  private needWhole({ id }: Instruction, values: readonly Value[], readings = [false, true]): boolean {
    const signed = readings.find((each) =>
      values.every((value) => this.ranges.fits(value, this.laneBits, each)),
    );
    if (signed === undefined) return false;
    this.signed.set(id, signed);
    return this.need(values, this.laneBits);
  }
}

/** How `work` is done in such lanes, or else the instruction that needs wider ones. */
export function narrowTo(
  laneBits: number,
  work: readonly Instruction[],
  reductions: readonly Reduction[],
  ranges: Ranges,
  definitionOf: (value: Value) => Instruction | undefined,
): Narrowing | { readonly culprit: Instruction } {
  const demands = new Demands(laneBits, ranges, definitionOf);
  const culprit =
    reductions.flatMap((each) => each.terms.filter((term) => !demands.meetsTerm(each, term))).at(0)?.link ??
    work.findLast((each) => !demands.meets(each));
  return culprit ? { culprit } : demands;
}
