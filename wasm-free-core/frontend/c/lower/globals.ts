/** Constants, and the contents of global variables. */
import { fieldOffset } from '../../../ir/layout';
import type { GlobalVariable } from '../../../ir/module';
import { I64, I8, POINTER, intType } from '../../../ir/types';
import { type Value, intConstant } from '../../../ir/values';
import { LIMITS } from '../../../limits';
import type { InitialValue, Typed, Variable } from '../checked';
import { pastLimit, typeError } from '../refusals';
import { type CType, LAYOUT, bytesOf, irType, isScalar, partCount, partOf } from '../types';

const common = { id: '', flags: [], type: POINTER };

export function scalarConstant(type: CType, value: bigint | number): Value {
  if (type.kind === 'floating') return { kind: 'float', type: irType(type), value: Number(value) };
  if (type.kind === 'integer') return intConstant(intType(type.bits), value);
  if (Number(value) === 0) return { kind: 'zero', type: POINTER };
  return {
    kind: 'expression',
    type: POINTER,
    expression: { ...common, opcode: 'inttoptr', operands: [intConstant(I64, value)] },
  };
}

export const globalAddress = (name: string): Value => ({ kind: 'global', type: POINTER, name });

/** How far one step of an address constant moves from its operand; absent if that is not known before the program runs. */
function displacement(step: Typed, isObject: boolean): number | undefined {
  if (step.kind === 'part' && isObject) {
    const owner = irType(step.operand.type);
    return owner.kind === 'struct' ? fieldOffset(LAYOUT, owner, step.index) : step.index * bytesOf(step.type);
  }
  if (step.kind === 'offset' && step.right.kind === 'constant')
    return Number(step.right.value) * bytesOf(step.element);
  return step.kind === (isObject ? 'dereference' : 'address') ||
    (step.kind === 'convert' && step.type.kind === 'pointer')
    ? 0
    : undefined;
}

/** A number, or the address of a global plus some bytes. */
function staticValue(value: Typed): Value {
  if (value.kind === 'constant') return scalarConstant(value.type, value.value);
  let [root, bytes, isObject]: [Typed, number, boolean] = [value, 0, false];
  for (
    let moved;
    'operand' in root && (moved = displacement(root, isObject)) !== undefined;
    root = root.operand
  ) {
    bytes += moved;
    isObject = root.kind === 'address' || root.kind === 'part';
  }
  const name =
    root.kind === 'function'
      ? root.callee.name
      : root.kind === 'variable' && root.variable.global
        ? root.variable.name
        : undefined;
  if (name === undefined || !isObject)
    typeError('A global or static variable must be initialised with constants.', value.span);
  if (bytes === 0) return globalAddress(name);
  const operands = [globalAddress(name), intConstant(I64, bytes)];
  return {
    kind: 'expression',
    type: POINTER,
    expression: { ...common, opcode: 'getelementptr', elementType: I8, operands },
  };
}

export function lowerGlobals(variables: readonly Variable[]): Map<string, GlobalVariable> {
  let elementsLeft: number = LIMITS.initialisedElements;
  const contentsOf = (type: CType, values: readonly InitialValue[], depth: number): Value => {
    const last = values.at(-1);
    if (!last) return isScalar(type) ? scalarConstant(type, 0) : { kind: 'zero', type: irType(type) };
    const whole = values.findLast(({ path }) => path.length === depth);
    if (whole) return staticValue(whole.value);
    elementsLeft -= partCount(type);
    if (elementsLeft < 0)
      pastLimit(
        `The initialised arrays have more than ${LIMITS.initialisedElements} elements`,
        last.value.span,
      );
    const parts = Array.from({ length: partCount(type) }, (): InitialValue[] => []);
    for (const each of values) parts[each.path[depth]].push(each);
    return {
      kind: 'aggregate',
      type: irType(type),
      elements: parts.map((part, index) => contentsOf(partOf(type, index), part, depth + 1)),
    };
  };
  const isZero = ({ value }: InitialValue): boolean =>
    value.kind === 'constant' && Object.is(Number(value.value), 0);
  const isConstant = (type: CType): boolean =>
    type.kind === 'array' ? isConstant(type.element) : type.const === true && !type.volatile;
  return new Map(
    variables.map(({ name, type, contents }) => {
      const initializer = contents && contentsOf(type, contents.every(isZero) ? [] : contents, 0);
      return [name, { name, type: irType(type), constant: isConstant(type), initializer }];
    }),
  );
}
