/**
 * What a template can make of a constant. The reciprocals follow Granlund and Montgomery, "Division by invariant
 * integers using multiplication" (1994), for 32-bit dividends.
 */
import type { ImmediateTest } from '../target/assembly';

const bitLength = (value: bigint): bigint => BigInt(value === 0n ? 0 : value.toString(2).length);
const isPowerOfTwo = (value: bigint): boolean => value > 0n && (value & (value - 1n)) === 0n;

/** The upper word of a dividend times `magic`, shifted right, is the quotient, rounded down. */
interface Reciprocal {
  readonly magic: bigint;
  readonly shift: bigint;
}

/** Absent where it would take 33 bits. */
function reciprocal(divisor: bigint, dividendBits: bigint): Reciprocal | undefined {
  for (let shift = 0n; divisor > 1n && shift < bitLength(divisor); shift++) {
    const scale = 1n << (32n + shift);
    const magic = scale / divisor + 1n;
    if (magic < 1n << 32n && magic * divisor - scale <= scale >> dividendBits) return { magic, shift };
  }
  return undefined;
}

const MODIFIERS = new Map<string, (value: bigint, bits: number) => bigint | undefined>([
  ['neg', (value) => -value],
  ['not', (value) => ~value],
  ['plus1', (value) => value + 1n],
  ['minus1', (value) => value - 1n],
  ['unsigned', (value, bits) => BigInt.asUintN(bits, value)],
  ['zext', (value, bits) => BigInt.asUintN(bits, value)],
  ['sext', (value, bits) => BigInt.asIntN(bits, value)],
  ['log2', (value) => (isPowerOfTwo(value) ? bitLength(value) - 1n : undefined)],
  ['ones', (value) => (isPowerOfTwo(value + 1n) ? bitLength(value) : undefined)],
  ['rest', (value, bits) => (value < bits ? BigInt(bits) - value : undefined)],
  ['smagic', (value) => reciprocal(value, 31n)?.magic],
  ['sshift', (value) => reciprocal(value, 31n)?.shift],
  ['umagic', (value) => reciprocal(value, 32n)?.magic],
  ['ushift', (value) => reciprocal(value, 32n)?.shift],
]);

/** Absent where a modifier does not apply, as `log2` to 3. Those that are about registers change nothing. */
export function modified(value: bigint, bits: number, modifiers: readonly string[]): bigint | undefined {
  return modifiers.reduce<bigint | undefined>((current, name) => {
    const change = MODIFIERS.get(name);
    return current === undefined || !change ? current : change(current, bits);
  }, value);
}

export function passes(value: bigint, test: ImmediateTest): boolean {
  if (typeof test === 'object')
    return value >= test.min && value <= test.max && value % BigInt(test.multiple) === 0n;
  return test === 'any' || (value > 0n && isPowerOfTwo(test === 'mask' ? value + 1n : value));
}
