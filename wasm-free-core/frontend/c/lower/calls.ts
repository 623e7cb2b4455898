/** Decides what a call becomes: the callee's body, an intrinsic, one machine operation, or a real call. */
import type { Call } from '../../../ir/instructions';
import { intrinsicCallee } from '../../../ir/intrinsics';
import { I1, sameType, typeText } from '../../../ir/types';
import { type Value, intConstant } from '../../../ir/values';
import type { Callee, Definition, TypedOf } from '../checked';
import { NUMERIC_FUNCTIONS } from '../library';
import { typeError } from '../refusals';
import { type CType, compatible, irType, isSigned, spell } from '../types';

/** In statements and expressions. */
const LARGEST_INLINED = 400;
const MOST_CALLEES = 100;

type CallDraft = Omit<Call, 'id' | 'flags'>;

export const calleeOf = ({ callee }: TypedOf<'call'>): Callee | undefined =>
  callee.kind === 'address' && callee.operand.kind === 'function' ? callee.operand.callee : undefined;

/** The search is cut short in a large call graph, where inlining would stop anyway. */
function mayRecurse(callee: Callee): boolean {
  const reached = new Set(callee.definition?.callees);
  for (const each of reached) {
    if (reached.size > MOST_CALLEES) return true;
    for (const next of each.definition?.callees ?? []) reached.add(next);
  }
  return reached.has(callee);
}

/** A loop would not be innermost with another loop inlined into it, so a function that has one stays a call. */
export function inlinableDefinition(call: TypedOf<'call'>): Definition | undefined {
  const callee = calleeOf(call);
  const definition = callee?.definition;
  if (!definition || definition.hasLoop || definition.size > LARGEST_INLINED || mayRecurse(callee))
    return undefined;
  const { parameters } = definition;
  const fits =
    parameters.length === call.operands.length &&
    parameters.every(({ type }, index) => compatible(type, call.operands[index].type));
  return fits ? definition : undefined;
}

export function intrinsicCall(name: string, operands: readonly Value[]): CallDraft {
  const [{ type }] = operands;
  // C leaves the result undefined for the least integer (abs) and for zero (ctlz, cttz).
  const extra = /^(abs|ctlz|cttz)$/.test(name) ? [intConstant(I1, 1)] : [];
  return {
    opcode: 'call',
    callee: intrinsicCallee(name, type),
    type,
    operands: [...operands, ...extra],
    effects: 'none',
  };
}

/** A program's own prototype of `fabsf` is still the library's function, if the types are right. */
function libraryIntrinsic(
  { name, definition, type }: Callee,
  operands: readonly Value[],
): string | undefined {
  const known = definition ? undefined : NUMERIC_FUNCTIONS.get(name);
  const fits =
    known?.arity === operands.length &&
    known.type === spell(type.result) &&
    operands.every((operand) => sameType(operand.type, irType(type.result)));
  return fits ? known.intrinsic : undefined;
}

const extension = (type: CType): string =>
  type.kind === 'integer' && type.bits < 32 ? (isSigned(type) ? 'signext' : 'zeroext') : '';

/** For a call through a pointer, the pointer is the last of the operands. */
export function plainCall(
  call: TypedOf<'call'>,
  operands: readonly Value[],
  operations: ReadonlyMap<string, string>,
): CallDraft {
  const [callee, type] = [calleeOf(call), irType(call.type)];
  const className = callee && operations.get(callee.name);
  if (className !== undefined && type.kind === 'void')
    typeError(`${callee?.name} is declared to be a pure operation, so it must return a value.`, call.span);
  if (className !== undefined)
    return {
      opcode: 'call',
      callee: callee?.name,
      type,
      operands,
      effects: 'none',
      metadata: { 'loopstage.class': `!{!"${className}"}` },
    };
  const intrinsic = callee && libraryIntrinsic(callee, operands);
  if (intrinsic !== undefined) return intrinsicCall(intrinsic, operands);
  const { parameters, variadic } = call.signature;
  const signature = variadic
    ? `${typeText(type)} (${[...parameters.map((each) => typeText(irType(each))), '...'].join(', ')})`
    : undefined;
  const argumentAttributes = call.operands.map((operand) => extension(operand.type));
  return {
    opcode: 'call',
    callee: callee?.name,
    type,
    operands,
    effects: 'any',
    spelling: { signature, argumentAttributes },
  };
}
