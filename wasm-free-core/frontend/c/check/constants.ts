/** Literals, and arithmetic on constants. What C leaves undefined is not folded, but left to run. */
import type { Span } from '../../../diagnostics';
import type { ArithmeticOperator, Comparison, Constant, Typed } from '../checked';
import { Unsupported, syntaxError } from '../refusals';
import { CHAR, type CType, C_DOUBLE, C_FLOAT, INT, SIZE, integer, isBool } from '../types';

/** Going through a double would round a long integer twice. A sticky bit stands for the bits that a double drops. */
function toFloat(value: bigint): number {
  const size = value < 0n ? -value : value;
  const kept = size < 2n ** 53n || size % 2048n === 0n ? size : (size & ~2047n) | 2048n;
  return Math.fround(Number(value < 0n ? -kept : kept));
}

/** `value` as `type` holds it. */
export function constant(type: CType, value: bigint | number, span: Span): Constant {
  const made = (held: bigint | number): Constant => ({ kind: 'constant', type, value: held, span });
  if (type.kind === 'floating') {
    if (type.name === 'double') return made(Number(value));
    return made(typeof value === 'bigint' ? toFloat(value) : Math.fround(value));
  }
  if (isBool(type)) return made(BigInt(Number(value) !== 0));
  const { bits, signed } = type.kind === 'integer' ? type : SIZE;
  const whole = typeof value === 'bigint' ? value : BigInt(Number.isFinite(value) ? Math.trunc(value) : 0);
  return made(signed ? BigInt.asIntN(bits, whole) : BigInt.asUintN(bits, whole));
}

/** Absent unless the expression is a constant. */
export const truthOf = (expression: Typed): boolean | undefined =>
  expression.kind === 'constant' ? Number(expression.value) !== 0 : undefined;

// prettier-ignore
function integerResult(operator: ArithmeticOperator, a: bigint, b: bigint, bits: number): bigint | undefined {
  const shifts = b >= 0n && b < bits;
  switch (operator) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return b === 0n ? undefined : a / b;
    case '%': return b === 0n ? undefined : a % b;
    case '&': return a & b;
    case '|': return a | b;
    case '^': return a ^ b;
    case '<<': return shifts ? a << b : undefined;
    case '>>': return shifts ? a >> b : undefined;
  }
}

export function foldArithmetic(
  operator: ArithmeticOperator,
  type: CType,
  left: Constant,
  right: Constant,
): bigint | number | undefined {
  if (type.kind === 'integer')
    return integerResult(operator, BigInt(left.value), BigInt(right.value), type.bits);
  const [a, b] = [Number(left.value), Number(right.value)];
  return operator === '+' ? a + b : operator === '-' ? a - b : operator === '*' ? a * b : a / b;
}

export const foldComparison = (
  operator: Comparison,
  { value: a }: Constant,
  { value: b }: Constant,
): boolean =>
  ({ '==': a === b, '!=': a !== b, '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b })[operator];

const INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/;
const DECIMAL_FLOAT = /^((?:\d+\.\d*|\.\d+)(?:e[-+]?\d+)?|\d+e[-+]?\d+)([fl]?)$/;
const HEX_FLOAT = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)([fl]?)$/;

/** It has the first type that holds it, of those that its base and suffix allow. */
function integerLiteral(digits: string, suffix: string, span: Span): Constant {
  const value = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  const signs = suffix.includes('u') ? [false] : digits.startsWith('0') ? [true, false] : [true];
  const type = (['int', 'long', 'long long'] as const)
    .slice(suffix.replace('u', '').length)
    .flatMap((name) => signs.map((signed) => integer(name, signed)))
    .concat(integer('long long', false))
    .find(({ bits, signed }) => value < 2n ** BigInt(bits - Number(signed)));
  return constant(type ?? syntaxError('This number is too large for any integer type.', span), value, span);
}

export function numberLiteral(written: string, span: Span): Constant {
  const text = written.toLowerCase().replaceAll("'", '');
  const [whole, decimal, hex] = [INTEGER.exec(text), DECIMAL_FLOAT.exec(text), HEX_FLOAT.exec(text)];
  if (whole) return integerLiteral(whole[1], whole[2], span);
  const floating = (value: number, suffix: string): Constant => {
    if (suffix === 'l') throw new Unsupported('long double', span);
    return constant(suffix === 'f' ? C_FLOAT : C_DOUBLE, value, span);
  };
  if (decimal) return floating(Number(decimal[1]), decimal[2]);
  if (!hex) {
    const advice = /^0\d+$/.test(text)
      ? ' A leading 0 makes it octal.'
      : /^\d+f$/.test(text)
        ? ` Write ${text.replace('f', '.0f')}.`
        : '';
    return syntaxError(`"${written}" is not a number.${advice}`, span);
  }
  const [, before, after = '', exponent, suffix] = hex;
  // In two steps, since the whole power of two may be too small for a double when the result is not.
  const scale = Number(exponent) - 4 * after.length;
  return floating(
    Number(BigInt(`0x${before}${after}`)) * 2 ** Math.floor(scale / 2) * 2 ** Math.ceil(scale / 2),
    suffix,
  );
}

const ESCAPES = new Map(Object.entries({ a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 }));

function utf8(code: number): number[] {
  if (code < 0x80) return [code];
  const following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const rest = Array.from(
    { length: following },
    (_, index) => 0x80 | ((code >> (6 * (following - 1 - index))) & 0x3f),
  );
  return [((0xff80 >> following) & 0xff) | (code >> (6 * following)), ...rest];
}

/** The bytes of a string or character literal, given with its quotes. */
export function bytesIn(quoted: string): number[] {
  const pieces =
    quoted.slice(1, -1).match(/\\(?:x[\da-fA-F]{1,8}|u[\da-fA-F]{4}|[0-7]{1,3}|\r\n|[^])|[^]/gu) ?? [];
  return pieces.flatMap((piece) => {
    if (!piece.startsWith('\\')) return utf8(piece.codePointAt(0) ?? 0);
    if (/^.[\r\n]/.test(piece)) return [];
    if (/^.u./.test(piece)) return utf8(parseInt(piece.slice(2), 16));
    if (/^.x./.test(piece)) return parseInt(piece.slice(2), 16) & 0xff;
    return /^.[0-7]/.test(piece)
      ? parseInt(piece.slice(1), 8) & 0xff
      : (ESCAPES.get(piece[1]) ?? piece.charCodeAt(1));
  });
}

export function characterLiteral(quoted: string, span: Span): Constant {
  const bytes = bytesIn(quoted);
  if (bytes.length !== 1)
    syntaxError('Single quotes hold exactly one ASCII character; a string goes in double quotes.', span);
  return constant(INT, constant(CHAR, bytes[0], span).value, span);
}
