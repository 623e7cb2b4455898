/** C's types, under the LP64 data model of x86-64, and the IR type that holds each. */
import { alignmentOf, parseLayout, sizeOf } from '../../ir/layout';
import { DOUBLE, FLOAT, I8, POINTER, type StructType, type Type, VOID, intType } from '../../ir/types';
import type { Variable } from './checked';
import type { Unsupported } from './refusals';
import type { Qualifiers } from './syntax';

export const LAYOUT = parseLayout(
  'e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128',
);

export interface IntegerType extends Qualifiers {
  readonly kind: 'integer';
  /** Without its sign, as alias analysis wants it. */
  readonly name: (typeof RANKS)[number];
  readonly bits: number;
  readonly signed: boolean;
}
export interface FloatingType extends Qualifiers {
  readonly kind: 'floating';
  readonly name: 'float' | 'double';
}
export interface PointerType extends Qualifiers {
  readonly kind: 'pointer';
  readonly to: CType;
}
export interface ArrayType extends Qualifiers {
  readonly kind: 'array';
  readonly element: CType;
  /** A variable holds the length of a variable-length array. Absent for `[]`. */
  readonly length?: number | Variable;
}
export interface FunctionType extends Qualifiers {
  readonly kind: 'function';
  readonly result: CType;
  readonly parameters: readonly CType[];
  readonly variadic: boolean;
}

export interface Member {
  readonly name: string;
  readonly type: CType;
}

/** Shared by every mention of the struct, and filled in when its definition is read. */
export interface Struct {
  tag?: string;
  body?: {
    readonly members: readonly Member[];
    readonly ir: StructType;
    /** How deep and how large the type is when written out in full. */
    readonly depth: number;
    readonly parts: number;
  };
  /** Why it has no body, though it was defined. */
  refusal?: Unsupported;
}

export type CType =
  | IntegerType
  | FloatingType
  | PointerType
  | ArrayType
  | FunctionType
  | ({ readonly kind: 'struct'; readonly struct: Struct } & Qualifiers)
  | ({ readonly kind: 'void' } & Qualifiers);

const RANKS = ['_Bool', 'char', 'short', 'int', 'long', 'long long'] as const;
const BITS = [8, 8, 16, 32, 64, 64];

export const integer = (name: IntegerType['name'], signed = true): IntegerType => ({
  kind: 'integer',
  name,
  bits: BITS[RANKS.indexOf(name)],
  signed,
});

export const C_VOID: CType = { kind: 'void' };
export const BOOL = integer('_Bool', false);
export const CHAR = integer('char');
export const INT = integer('int');
export const LONG = integer('long');
export const SIZE = integer('long', false);
export const C_FLOAT: FloatingType = { kind: 'floating', name: 'float' };
export const C_DOUBLE: FloatingType = { kind: 'floating', name: 'double' };

export const pointerTo = (to: CType): PointerType => ({ kind: 'pointer', to });

export type ArithmeticType = IntegerType | FloatingType;
export const isArithmetic = (type: CType): type is ArithmeticType =>
  type.kind === 'integer' || type.kind === 'floating';
export const isScalar = (type: CType): boolean => isArithmetic(type) || type.kind === 'pointer';
export const isBool = (type: CType): boolean => type.kind === 'integer' && type.name === '_Bool';
export const isSigned = (type: CType): boolean => type.kind === 'integer' && type.signed;

/** The qualifiers of an array are those of its elements. */
export function qualified(type: CType, by: Qualifiers): CType {
  if (!by.const && !by.volatile && !by.restrict) return type;
  if (type.kind === 'array') return { ...type, element: qualified(type.element, by) };
  return {
    ...type,
    const: type.const || by.const,
    volatile: type.volatile || by.volatile,
    restrict: type.restrict || by.restrict,
  };
}

export const unqualified = (type: CType): CType =>
  type.const || type.volatile || type.restrict
    ? { ...type, const: false, volatile: false, restrict: false }
    : type;

export const promoted = (type: ArithmeticType): ArithmeticType =>
  type.kind === 'integer' && type.bits < INT.bits ? INT : type;

/** The usual arithmetic conversions. */
export function commonType(left: ArithmeticType, right: ArithmeticType): ArithmeticType {
  const [a, b] = [promoted(left), promoted(right)];
  if (a.kind === 'floating' || b.kind === 'floating')
    return a.name === 'double' || b.name === 'double' ? C_DOUBLE : C_FLOAT;
  const [low, high] = RANKS.indexOf(a.name) < RANKS.indexOf(b.name) ? [a, b] : [b, a];
  return integer(high.name, high.signed && (low.signed || high.bits > low.bits));
}

/** Qualifiers apart; a length that is not a constant agrees with any. Pointers to functions all agree. */
export function compatible(a: CType, b: CType): boolean {
  if (a.kind === 'integer' && b.kind === 'integer') return a.name === b.name && a.signed === b.signed;
  if (a.kind === 'floating' && b.kind === 'floating') return a.name === b.name;
  if (a.kind === 'pointer' && b.kind === 'pointer') return compatible(a.to, b.to);
  if (a.kind === 'struct' && b.kind === 'struct') return a.struct === b.struct;
  if (a.kind === 'array' && b.kind === 'array')
    return (
      (typeof a.length !== 'number' || typeof b.length !== 'number' || a.length === b.length) &&
      compatible(a.element, b.element)
    );
  return a.kind === b.kind;
}

export const hasVariableSize = (type: CType): type is ArrayType =>
  type.kind === 'array' && (typeof type.length === 'object' || hasVariableSize(type.element));

export const membersOf = (type: CType): readonly Member[] =>
  (type.kind === 'struct' && type.struct.body?.members) || [];

/** The element of an array, or the member of a struct, at `index`. */
export const partOf = (type: CType, index: number): CType =>
  type.kind === 'array' ? type.element : qualified(membersOf(type)[index].type, type);

/** How many elements or members there are. */
export const partCount = (type: CType): number =>
  type.kind === 'array' && typeof type.length === 'number' ? type.length : membersOf(type).length;

export function irType(type: CType): Type {
  switch (type.kind) {
    case 'integer':
      return intType(type.bits);
    case 'floating':
      return type.name === 'float' ? FLOAT : DOUBLE;
    case 'pointer':
      return POINTER;
    case 'array':
      return { kind: 'array', length: partCount(type), element: irType(type.element) };
    case 'struct':
      return type.struct.body?.ir ?? I8;
    default:
      return VOID;
  }
}

export const bytesOf = (type: CType): number => sizeOf(LAYOUT, irType(type));
export const alignOf = (type: CType): number => alignmentOf(LAYOUT, irType(type));

/** For messages. */
export function spell(type: CType): string {
  switch (type.kind) {
    case 'integer':
      return isBool(type) ? 'bool' : `${type.signed ? '' : 'unsigned '}${type.name}`;
    case 'floating':
      return type.name;
    case 'pointer':
      return `${spell(type.to)} *`.replace('* *', '**');
    case 'array':
      return spell(type.element).replace(/\[|$/, `[${typeof type.length === 'number' ? type.length : ''}]$&`);
    case 'struct':
      return `struct ${type.struct.tag ?? '{...}'}`;
    default:
      return type.kind;
  }
}
