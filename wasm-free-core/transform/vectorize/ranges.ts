/** The least and the greatest value of each integer in a loop, read as signed, by interval arithmetic. */
import type { Range } from '../../analysis/guards';
import type { Instruction } from '../../ir/instructions';
import { intrinsicOf } from '../../ir/intrinsics';
import type { Value } from '../../ir/values';

/** How far a value is followed back into the code before the loop. */
const MAX_DEPTH = 8;

const signedRange = (bits: number): Range => ({
  min: -(1n << BigInt(bits - 1)),
  max: (1n << BigInt(bits - 1)) - 1n,
});
const unsignedRange = (bits: number): Range => ({ min: 0n, max: (1n << BigInt(bits)) - 1n });
const within = (inner: Range, outer: Range): boolean => inner.min >= outer.min && inner.max <= outer.max;
const lesser = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const greater = (a: bigint, b: bigint): bigint => (a > b ? a : b);
const hull = (...ends: bigint[]): Range => ({ min: ends.reduce(lesser), max: ends.reduce(greater) });

export const bitLength = (value: bigint): number => (value === 0n ? 0 : value.toString(2).length);

/** Right for an operation that only rises or only falls in each operand. */
const corners = (a: Range, b: Range, apply: (x: bigint, y: bigint) => bigint): Range =>
  hull(apply(a.min, b.min), apply(a.min, b.max), apply(a.max, b.min), apply(a.max, b.max));

/** `x > 255 ? 255 : x` is at most 255: each side of a select is bounded by what the test says of it. */
function bounded(range: Range, predicate: string, limit: Range, holds: boolean): Range {
  if (!/^s[lg]/.test(predicate)) return range;
  return (predicate[1] === 'l') === holds
    ? { min: lesser(range.min, limit.max), max: lesser(range.max, limit.max) }
    : { min: greater(range.min, limit.min), max: greater(range.max, limit.min) };
}

export class Ranges {
  private readonly known = new Map<string, Range>();

  constructor(
    body: readonly Instruction[],
    private readonly definitionOf: (value: Value) => Instruction | undefined,
  ) {
    for (const each of body) if (each.type.kind === 'int') this.known.set(each.id, this.ofResult(each, 0));
  }

  /** Whether the low `bits`, extended with or without their sign, give the whole value back. */
  fits(value: Value, bits: number, signed: boolean): boolean {
    return within(this.of(value), signed ? signedRange(bits) : unsignedRange(bits));
  }

  of(value: Value, depth = 0): Range {
    if (value.kind === 'int') return hull(value.value);
    const known = value.kind === 'local' ? this.known.get(value.id) : undefined;
    if (known) return known;
    const definition = depth < MAX_DEPTH ? this.definitionOf(value) : undefined;
    if (!definition) return signedRange(value.type.kind === 'int' ? value.type.bits : 1);
    const range = this.ofResult(definition, depth + 1);
    if (value.kind === 'local') this.known.set(value.id, range);
    return range;
  }

  private ofResult(instruction: Instruction, depth: number): Range {
    const { type } = instruction;
    const whole = signedRange(type.kind === 'int' ? type.bits : 1);
    const range = type.kind === 'int' ? this.unwrapped(instruction, type.bits, depth) : undefined;
    return range && within(range, whole) ? range : whole;
  }

  private unwrapped(instruction: Instruction, bits: number, depth: number): Range | undefined {
    const { opcode, operands } = instruction;
    const source = operands[0]?.type;
    if (opcode === 'phi' || source?.kind !== 'int') return undefined;
    if (opcode === 'select') return this.ofSelect(instruction, depth);
    const [a, b = a] = operands.slice(0, 2).map((operand) => this.of(operand, depth));
    const shifts = b.min >= 0n && b.max < bits;
    const natural = a.min >= 0n && b.min >= 0n;
    // prettier-ignore
    switch (opcode === 'call' ? `llvm.${intrinsicOf(instruction)}` : opcode) {
      case 'sext': case 'trunc': return a;
      case 'zext': return a.min >= 0n ? a : unsignedRange(source.bits);
      case 'add': return corners(a, b, (x, y) => x + y);
      case 'sub': return corners(a, b, (x, y) => x - y);
      case 'mul': return corners(a, b, (x, y) => x * y);
      case 'shl': return shifts ? corners(a, b, (x, y) => x << y) : undefined;
      case 'ashr': return shifts ? corners(a, b, (x, y) => x >> y) : undefined;
      case 'lshr': return shifts ? corners(a.min >= 0n ? a : unsignedRange(bits), b, (x, y) => x >> y) : undefined;
      case 'and': return natural ? hull(0n, lesser(a.max, b.max)) : a.min >= 0n ? hull(0n, a.max) : b.min >= 0n ? hull(0n, b.max) : undefined;
      case 'or': case 'xor': return natural ? unsignedRange(bitLength(a.max | b.max)) : undefined;
      case 'llvm.smin': return corners(a, b, lesser);
      case 'llvm.smax': return corners(a, b, greater);
      case 'llvm.umin': return natural ? corners(a, b, lesser) : undefined;
      case 'llvm.umax': return natural ? corners(a, b, greater) : undefined;
      case 'llvm.abs': return hull(0n, greater(-a.min, a.max));
      default: return undefined;
    }
  }

  private ofSelect({ operands: [condition, ...sides] }: Instruction, depth: number): Range {
    const test = this.definitionOf(condition);
    const [a, b] = sides.map((side, index) => {
      const range = this.of(side, depth);
      const [left, right] = test?.operands ?? [];
      const isTested =
        test?.opcode === 'icmp' && left.kind === 'local' && side.kind === 'local' && left.id === side.id;
      return isTested ? bounded(range, test.predicate, this.of(right, depth), index === 0) : range;
    });
    return hull(a.min, a.max, b.min, b.max);
  }
}
