import type { FloatPredicate, IntPredicate } from './instructions';

type Table = Readonly<Record<IntPredicate, IntPredicate>>;

/** Holds exactly when the predicate does not. */
// prettier-ignore
export const NEGATED: Table = {
  eq: 'ne', ne: 'eq', ult: 'uge', ule: 'ugt', ugt: 'ule', uge: 'ult', slt: 'sge', sle: 'sgt', sgt: 'sle', sge: 'slt',
};

/** Says the same of the operands in the other order. */
// prettier-ignore
export const SWAPPED: Table = {
  eq: 'eq', ne: 'ne', ult: 'ugt', ule: 'uge', ugt: 'ult', uge: 'ule', slt: 'sgt', sle: 'sge', sgt: 'slt', sge: 'sle',
};

export const isSignedPredicate = (predicate: IntPredicate): boolean => predicate.startsWith('s');

export function predicateHolds(predicate: IntPredicate, bits: number, left: bigint, right: bigint): boolean {
  const read = isSignedPredicate(predicate) ? BigInt.asIntN : BigInt.asUintN;
  const [a, b] = [read(bits, left), read(bits, right)];
  if (a === b) return predicate === 'eq' || /[lg]e$/.test(predicate);
  return predicate === 'ne' || predicate[1] === (a < b ? 'l' : 'g');
}

// prettier-ignore
export const FLOAT_NEGATED: Readonly<Record<FloatPredicate, FloatPredicate>> = {
  false: 'true', oeq: 'une', one: 'ueq', olt: 'uge', ole: 'ugt', ogt: 'ule', oge: 'ult', ord: 'uno',
  true: 'false', une: 'oeq', ueq: 'one', uge: 'olt', ugt: 'ole', ule: 'ogt', ult: 'oge', uno: 'ord',
};
