/** What a vector unit makes of IR: which instructions are its work, and the idioms that it has one instruction for. */
import { accessOf } from './access';
import type { Instruction } from './instructions';
import { intrinsicOf } from './intrinsics';
import type { Type } from './types';
import { type Value, valueKey } from './values';

export type Definitions = ReadonlyMap<string, Instruction>;

/** A vector of one lane only wraps a guarded scalar access. Some intrinsics return their vectors in a struct. */
export function lanesIn(type: Type): number {
  if (type.kind === 'struct') return type.fields.length > 0 ? lanesIn(type.fields[0]) : 1;
  return type.kind === 'vector' ? type.lanes : 1;
}

export const isVector = ({ type }: Pick<Value, 'type'>): boolean => type.kind === 'vector' && type.lanes > 1;

export const isVectorWork = (instruction: Instruction): boolean =>
  instruction.operands.some(isVector) ||
  isVector(instruction) ||
  (instruction.opcode === 'call' && lanesIn(instruction.type) > 1);

/** Whether it makes the mask that switches off the lanes past the end of the data. */
export const isTailMask = (instruction: Instruction): boolean =>
  /^(get\.active\.lane\.mask|arm\.mve\.vctp\d*)$/.test(intrinsicOf(instruction) ?? '');

const definitionOf = (value: Value, definitions: Definitions): Instruction | undefined =>
  value.kind === 'local' ? definitions.get(value.id) : undefined;

const laneNumber = (lane: Value): number | undefined =>
  lane.kind === 'int' ? Number(lane.value) : undefined;

/** The lanes that a shuffle picks. One that it leaves open is undefined. */
export function picksOf({ type, operands: [, , picks] }: Instruction): (number | undefined)[] {
  if (picks.kind === 'aggregate') return picks.elements.map(laneNumber);
  return Array.from({ length: lanesIn(type) }, () => (picks.kind === 'zero' ? 0 : undefined));
}

/** The scalar that this instruction puts into every lane. LLVM writes that as an insert and a shuffle. */
export function splatBy(shuffle: Instruction, first: Instruction | undefined): Value | undefined {
  if (shuffle.opcode !== 'shufflevector' || first?.opcode !== 'insertelement') return undefined;
  const lane = laneNumber(first.operands[2]);
  return lane !== undefined && picksOf(shuffle).every((pick) => pick === lane)
    ? first.operands[1]
    : undefined;
}

/** The scalar that every lane of a vector holds. */
export function splatted(value: Value, definitions: Definitions): Value | undefined {
  if (value.type.kind !== 'vector') return undefined;
  const { element } = value.type;
  if (value.kind === 'zero')
    return element.kind === 'int' ? { kind: 'int', type: element, value: 0n } : { ...value, type: element };
  if (value.kind === 'aggregate')
    return new Set(value.elements.map(valueKey)).size === 1 ? value.elements[0] : undefined;
  const shuffle = definitionOf(value, definitions);
  return shuffle?.opcode === 'shufflevector'
    ? splatBy(shuffle, definitionOf(shuffle.operands[0], definitions))
    : undefined;
}

const WAYS = [2, 4];

/** Whether a shuffle takes every second or fourth element of a load, or weaves two vectors for a store. */
export function isInterleaving(
  shuffle: Instruction,
  definitions: Definitions,
  users: readonly Instruction[],
): boolean {
  const [source] = shuffle.operands;
  const picks = picksOf(shuffle);
  const follows = (lane: (index: number) => number): boolean =>
    picks.every((pick, index) => pick === undefined || pick === lane(index));
  const parts = (ways: number): boolean =>
    definitionOf(source, definitions)?.opcode === 'load' &&
    Math.ceil(lanesIn(source.type) / picks.length) === ways &&
    follows((index) => (picks[0] ?? 0) + index * ways);
  const weaves = (ways: number): boolean =>
    users.every(({ opcode }) => opcode === 'store') &&
    follows((index) => (index % ways) * (picks.length / ways) + Math.floor(index / ways));
  return WAYS.some((ways) => parts(ways) || weaves(ways));
}

/** A gather or a scatter: each lane has an address of its own. */
export const isScattered = (instruction: Instruction): boolean =>
  accessOf(instruction)?.address.type.kind === 'vector' && isVectorWork(instruction);
