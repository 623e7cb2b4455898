/** Keeps an instruction that may trap or write from taking effect where its block would not have run. */
import { accessOf } from '../../ir/access';
import type { Builder } from '../../ir/builder';
import type { Access, Instruction } from '../../ir/instructions';
import { intrinsicCallee } from '../../ir/intrinsics';
import { I1, I32, type Type, VOID, type VectorType } from '../../ir/types';
import { type Value, intConstant, local, poison } from '../../ir/values';

const vectorOf = (element: Type, lanes = 1): VectorType => ({ kind: 'vector', lanes, element });
const LANE_0 = intConstant(I32, 0);

function inOneLane(builder: Builder, name: string, value: Value): Value {
  const type = vectorOf(value.type);
  return builder.compute(name, { opcode: 'insertelement', type, operands: [poison(type), value, LANE_0] });
}

function inEveryLane(builder: Builder, condition: Value, lanes: number): Value {
  const first = inOneLane(builder, 'mask', condition);
  if (lanes === 1) return first;
  const operands: Value[] = [first, poison(first.type), { kind: 'zero', type: vectorOf(I32, lanes) }];
  return builder.compute('mask', { opcode: 'shufflevector', type: vectorOf(I1, lanes), operands });
}

/** A scalar becomes a masked access of one lane, which is how LLVM spells a predicated load or store. */
function guardAccess(access: Access, condition: Value, builder: Builder): Instruction[] {
  const { id, opcode, operands, span, align = 1, variable } = access;
  const writes = opcode === 'store';
  const scalar = writes ? operands[0].type : access.type;
  const type = scalar.kind === 'vector' ? scalar : vectorOf(scalar);
  const [address, mask] = [operands[operands.length - 1], inEveryLane(builder, condition, type.lanes)];
  const call = {
    opcode: 'call',
    callee: intrinsicCallee(`masked.${opcode}`, type, address.type),
    flags: [],
    span,
    metadata: access.metadata?.tbaa === undefined ? undefined : { tbaa: access.metadata.tbaa },
    spelling: { argumentAttributes: writes ? ['', `align ${align}`, ''] : [`align ${align}`, '', ''] },
  } as const;
  if (writes) {
    const value = type === scalar ? operands[0] : inOneLane(builder, 'lane', operands[0]);
    return [{ ...call, id, type: VOID, effects: 'any', operands: [value, address, mask] }];
  }
  const load: Instruction = {
    ...call,
    id,
    type,
    effects: 'reads',
    operands: [address, mask, { kind: 'zero', type }],
  };
  if (type === scalar) return [load];
  const lane = { ...load, id: builder.names.fresh(`${id}.lane`) };
  return [
    lane,
    {
      id,
      opcode: 'extractelement',
      type: scalar,
      flags: [],
      span,
      variable,
      operands: [local(lane), LANE_0],
    },
  ];
}

function one(type: Type): Value {
  if (type.kind === 'int') return intConstant(type, 1);
  if (type.kind !== 'vector') throw new Error('only integers are divided');
  return { kind: 'aggregate', type, elements: Array.from({ length: type.lanes }, () => one(type.element)) };
}

export function canGuard(instruction: Instruction): boolean {
  const access = accessOf(instruction);
  return access
    ? access.type.kind !== 'struct' && access.type.kind !== 'array'
    : instruction.opcode !== 'call';
}

/** The instructions that take its place. The last has its id. */
export function guard(instruction: Instruction, condition: Value, builder: Builder): Instruction[] {
  if (instruction.opcode === 'load' || instruction.opcode === 'store')
    return guardAccess(instruction, condition, builder);
  const { operands } = instruction;
  const access = accessOf(instruction);
  // What is left is a masked access, which gets a narrower mask, or a division, which gets a safe divisor.
  const position = access ? access.addressOperand + 1 : 1;
  const harmless: Value = access ? { kind: 'zero', type: operands[position].type } : one(instruction.type);
  return [
    {
      ...instruction,
      operands: operands.with(position, builder.select('safe', condition, operands[position], harmless)),
    },
  ];
}
