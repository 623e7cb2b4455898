/** Reads a loop's body as plain scalar instructions that each have a vector form. */
import { accessOf, isGuarded } from '../../ir/access';
import { isOrdered, substitute } from '../../ir/edit';
import type { Instruction } from '../../ir/instructions';
import { intrinsicOf, isCounterCall, isHint } from '../../ir/intrinsics';
import type { Block } from '../../ir/module';
import { OPCODES } from '../../ir/opcodes';
import { type Type, laneType } from '../../ir/types';
import { type Value, local } from '../../ir/values';
import { Refusal } from './refusal';

export interface ScalarBody {
  /** Without the branch. A guarded access is a plain load or store here. */
  readonly instructions: readonly Instruction[];
  /** By id, the condition of each guarded access. */
  readonly guards: ReadonlyMap<string, Value>;
  /** By id, what stands for each instruction that only moved a scalar into or out of its one lane. */
  readonly aliases: ReadonlyMap<string, Value>;
}

/** The intrinsics that work lane by lane, and that a vector unit without a divider has. */
const LANEWISE =
  /^([su](min|max)|abs|[su](add|sub)\.sat|ctlz|bswap|bitreverse|fabs|fma|fmuladd|(min|max)num|floor|ceil|trunc|round|roundeven|rint|nearbyint)$/;

const isOneLane = (type: Type): boolean => type.kind === 'vector' && type.lanes === 1;

export const hasVectors = ({ instructions }: Block): boolean =>
  instructions.some(({ type, operands }) =>
    [type, ...operands.map((operand) => operand.type)].some(
      (each) => each.kind === 'vector' && each.lanes > 1,
    ),
  );

/** Undoes the wrapping in one-lane vectors with which if-conversion spells a guard. */
export function scalarBodyOf(
  block: Block,
  definitionOf: (value: Value) => Instruction | undefined,
): ScalarBody {
  const [guards, aliases] = [new Map<string, Value>(), new Map<string, Value>()];
  const unwrapped = (value: Value): Value => {
    const insertion = definitionOf(value);
    const inner = insertion?.opcode === 'insertelement' ? insertion.operands[1] : value;
    if (inner.kind === 'aggregate') return inner.elements[0];
    return (inner.kind === 'local' && aliases.get(inner.id)) || inner;
  };
  const plain = (instruction: Instruction): Instruction[] => {
    const { id, opcode, operands, type, span, metadata } = instruction;
    const access = accessOf(instruction);
    if (isHint(instruction) || (opcode === 'insertelement' && isOneLane(type))) return [];
    if (opcode === 'extractelement') {
      aliases.set(id, unwrapped(operands[0]));
      return [];
    }
    if (!access || !isGuarded(access) || (!access.writes && operands[2].kind !== 'zero'))
      return [instruction];
    guards.set(id, unwrapped(operands[access.addressOperand + 1]));
    const align = Number(
      /align (\d+)/.exec(
        instruction.opcode === 'call' ? `${instruction.spelling?.argumentAttributes?.join()}` : '',
      )?.[1] ?? 1,
    );
    const common = { id, flags: [], span, metadata, align, type: laneType(type) };
    if (access.writes)
      return [{ ...common, opcode: 'store', operands: [unwrapped(operands[0]), access.address] }];
    aliases.set(id, local(common));
    return [{ ...common, opcode: 'load', operands: [access.address] }];
  };
  const instructions = block.instructions.slice(0, -1).flatMap(plain);
  return { instructions: instructions.map((each) => substitute(each, aliases)), guards, aliases };
}

/** Refuses what must happen one iteration at a time, whether or not its result is used. */
export function requireNoEffects({ instructions, guards, aliases }: ScalarBody): void {
  const strays = [...guards.values(), ...aliases.values()].some(({ type }) => type.kind === 'vector');
  for (const instruction of instructions) {
    const { opcode, span, type, operands } = instruction;
    if (isOrdered(instruction))
      throw new Refusal(`its ${opcode} is volatile or atomic, so each must happen by itself`, span);
    if (isCounterCall(instruction))
      throw new Refusal('a hardware counter already counts its iterations', span);
    if (opcode === 'alloca') throw new Refusal('it makes a stack slot in each iteration', span);
    if (strays || [type, ...operands.map((each) => each.type)].some(({ kind }) => kind === 'vector'))
      throw new Refusal('it already works on vectors', span);
    if (instruction.opcode === 'call' && instruction.effects !== 'none') requireVectorForm(instruction);
  }
}

export function requireVectorForm(instruction: Instruction): void {
  const { opcode, span } = instruction;
  const { noun, form } = OPCODES[opcode];
  if (noun === 'divide' || noun === 'remainder')
    throw new Refusal(
      `it has a ${noun}, and the vector unit cannot divide`,
      span,
      opcode.startsWith('f')
        ? 'Multiply by the reciprocal, if that is exact enough.'
        : 'Shift, mask or multiply instead.',
    );
  if (instruction.opcode === 'call') {
    const intrinsic = intrinsicOf(instruction);
    if (LANEWISE.test(intrinsic ?? '') && instruction.effects === 'none') return;
    throw new Refusal(
      `it calls ${intrinsic ?? instruction.callee ?? 'a function'}, which has no vector form`,
      span,
      'Move the call to a loop of its own.',
    );
  }
  const isNumber = ({ type }: { type: Type }): boolean => type.kind === 'int' || type.kind === 'float';
  const isKnown = form !== 'other' || ['select', 'phi', 'load'].includes(opcode);
  if (!isKnown || !isNumber(instruction))
    throw new Refusal('it computes with pointers or structs, and lanes hold only numbers', span);
}
