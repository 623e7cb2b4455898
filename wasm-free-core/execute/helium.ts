// The Helium intrinsics that have a plain meaning, after Arm's descriptions of the instructions. Lanes that are
// switched off must not spoil the others, as they would in the hash that stands for an unknown operation.
import type { Instruction } from '../ir/instructions';
import { I32, type Type, laneType, sameType } from '../ir/types';
import { type Datum, type Operation, type Scalar, elementAt, listOf } from './data';
import { floatBinary, round } from './floats';
import { integerBinary, unsigned, wrap } from './integers';
import { type ScalarOperation, strict } from './operations';

/** Finds one of LLVM's own intrinsics, for one lane. */
type Lookup = (name: string, type: Type) => ScalarOperation | undefined;

const OPCODES = new Map(
  Object.entries({ add: 'add', sub: 'sub', mul: 'mul', and: 'and', orr: 'or', eor: 'xor' }),
);
const SIGNED_OR_NOT = new Map(Object.entries({ min: 'min', max: 'max', qadd: 'add.sat', qsub: 'sub.sat' }));

/** A flag of these intrinsics says whether lanes are unsigned. */
const exact = (bits: number, value: Scalar, isUnsigned: Scalar): bigint =>
  BigInt(isUnsigned === 0 ? value : unsigned(bits, value));

function laneOperation(name: string, type: Type, from: Type, lookUp: Lookup): ScalarOperation | undefined {
  const opcode = OPCODES.get(name);
  if (type.kind === 'float') {
    if (name === 'vcvt.fp.int' && from.kind === 'int')
      return (value, isUnsigned) => round(type.bits, Number(exact(from.bits, value, isUnsigned)));
    if (opcode === 'add' || opcode === 'sub' || opcode === 'mul') return floatBinary(`f${opcode}`, type.bits);
    return name === 'fma' ? lookUp(name, type) : undefined;
  }
  if (type.kind !== 'int') return undefined;
  const { bits } = type;
  if (opcode) return integerBinary(opcode, bits);
  if (name === 'mulh')
    return (a, b, flag) => wrap(bits, (exact(bits, a, flag) * exact(bits, b, flag)) >> BigInt(bits));
  if (name === 'shr.imm')
    return (a, places, flag) => wrap(bits, exact(bits, a, flag) >> BigInt(unsigned(8, places)));
  const general = SIGNED_OR_NOT.get(name);
  const [signed, plain] = ['s', 'u'].map((sign) => general && lookUp(`${sign}${general}`, type));
  return signed && plain ? (a, b, flag) => (flag === 0 ? signed : plain)(a, b, 0) : undefined;
}

/** The operands come first, then the mask, then what the inactive lanes keep. An fma keeps its addend. */
function predicated(name: string, { type, operands }: Instruction, lookUp: Lookup): Operation | undefined {
  const operation = laneOperation(name, laneType(type), laneType(operands[0].type), lookUp);
  const mask = operands.length - (name === 'fma' ? 1 : 2);
  if (!operation || type.kind !== 'vector' || mask < 2 || mask > 3) return undefined;
  const apply = strict(mask, operation);
  return (...values) =>
    listOf(type.lanes, (lane) => {
      const all = values.map((value) => elementAt(value, lane));
      if (all[mask] === null) return null;
      return all[mask] !== 0 ? apply(all[0], all[1], all[2]) : all[name === 'fma' ? 2 : mask + 1];
    });
}

/** `start` plus the products of the active lanes of `factors`, in 32 bits. */
function sumOfLanes(
  type: Type,
  start: Datum,
  factors: readonly Datum[],
  flag: Datum,
  mask: Datum = -1,
): Datum {
  if (type.kind !== 'vector' || type.element.kind !== 'int' || start === null || flag === null) return null;
  let total = BigInt(start as Scalar);
  for (let lane = 0; lane < type.lanes; lane++) {
    if (elementAt(mask, lane) === 0) continue;
    const values = factors.map((factor) => elementAt(factor, lane));
    if (elementAt(mask, lane) === null || values.includes(null)) return null;
    const { bits } = type.element;
    total += values.reduce<bigint>(
      (product, value) => product * exact(bits, value as Scalar, flag as Scalar),
      1n,
    );
  }
  return wrap(32, total);
}

/** The reader does not check these calls. Lanes must agree in number, and only a float operation reads floats. */
function isWellFormed(name: string, { type, operands }: Instruction): boolean {
  const types = [type, ...operands.map((each) => each.type)];
  const lanes = new Set(types.flatMap((each) => (each.kind === 'vector' ? each.lanes : [])));
  const mayBeFloat = laneType(type).kind === 'float' && !name.startsWith('vcvt');
  return (
    lanes.size === 1 &&
    (type.kind === 'vector' || sameType(type, I32)) &&
    operands.every((each) => laneType(each.type).kind === 'int' || (mayBeFloat && sameType(each.type, type)))
  );
}

/** `name` comes after `arm.mve.`. */
export function heliumIntrinsic(name: string, call: Instruction, lookUp: Lookup): Operation | undefined {
  if (!isWellFormed(name, call)) return undefined;
  const { operands } = call;
  const plain = name.replace(/\.predicated$/, '');
  const maskAt = (index: number, values: readonly Datum[]): Datum => (plain === name ? -1 : values[index]);
  const has = (count: number): boolean => operands.length === count + Number(plain !== name);
  if (plain === 'addv' && has(2))
    return (...values) => sumOfLanes(operands[0].type, 0, [values[0]], values[1], maskAt(2, values));
  // The forms that subtract or exchange lanes are left to the hash.
  if (
    plain === 'vmldava' &&
    has(6) &&
    operands.slice(1, 3).every((each) => each.kind === 'int' && each.value === 0n)
  )
    return (...values) =>
      sumOfLanes(operands[4].type, values[3], values.slice(4, 6), values[0], maskAt(6, values));
  return plain === name ? undefined : predicated(plain, call, lookUp);
}
