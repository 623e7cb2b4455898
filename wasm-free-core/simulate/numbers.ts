/** Numbers as the user types and reads them. */
import type { Scalar } from '../execute/data';
import { round } from '../execute/floats';
import { wrap } from '../execute/integers';
import { type Type, typeText } from '../ir/types';
import { constantText } from '../naming/spelling';

const LONGEST_TEXT = 40;
const INTEGER = /^([+-]?)(\d+|0x[\da-f]+)$/i;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const TRUTHS = new Map([
  ['false', '0'],
  ['true', '1'],
]);

export const isNumberType = ({ kind }: Type): boolean => kind === 'int' || kind === 'float';

/** The number that a text stands for, or why it stands for none. An integer may be given signed or unsigned. */
export function parseNumber(typed: string, type: Type): Scalar | string {
  const text = typed.trim().replace('−', '-');
  if (text.length > LONGEST_TEXT) return `a number has at most ${LONGEST_TEXT} characters`;
  if (type.kind === 'float') {
    if (!DECIMAL.test(text)) return `"${text}" is not a number; write one such as 2.5`;
    const value = round(type.bits, Number(text));
    return Number.isFinite(value) ? value : `${text} is too large for a ${typeText(type)}`;
  }
  if (type.kind !== 'int') return 'only numbers can be edited, and this is a pointer';
  const parts = INTEGER.exec(TRUTHS.get(text) ?? text);
  if (!parts) return `"${text}" is not a whole number`;
  const value = parts[1] === '-' ? -BigInt(parts[2]) : BigInt(parts[2]);
  const half = 1n << BigInt(type.bits - 1);
  return value >= -half && value < 2n * half
    ? wrap(type.bits, value)
    : `${text} does not fit in ${type.bits} bits`;
}

export function numberText(value: Scalar, type: Type): string {
  if (type.kind === 'float')
    return typeof value === 'bigint' ? 'NaN' : constantText({ kind: 'float', type, value });
  return type.kind === 'int' && type.bits === 1 ? String(value !== 0) : String(value);
}
