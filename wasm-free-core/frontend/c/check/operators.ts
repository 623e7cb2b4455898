/** C's conversions and the typing rules of its operators. Each function builds one checked expression. */
import type { Span } from '../../../diagnostics';
import {
  ARITHMETIC_OPERATORS,
  type ArithmeticOperator,
  type Comparison,
  type Typed,
  type Variable,
} from '../checked';
import { typeError } from '../refusals';
import {
  CHAR,
  type CType,
  C_VOID,
  INT,
  LONG,
  SIZE,
  bytesOf,
  commonType,
  compatible,
  hasVariableSize,
  isArithmetic,
  isScalar,
  partOf,
  pointerTo,
  promoted,
  spell,
  unqualified,
} from '../types';
import { constant, foldArithmetic, foldComparison, truthOf } from './constants';

export const objectOf = (variable: Variable, span: Span): Typed => ({
  kind: 'variable',
  variable,
  type: variable.type,
  span,
});

export const partAt = (operand: Typed, index: number, span: Span): Typed => ({
  kind: 'part',
  operand,
  index,
  type: partOf(operand.type, index),
  span,
});

export const assignment = (target: Typed, value: Typed, span: Span): Typed => ({
  kind: 'assign',
  target,
  value,
  type: unqualified(target.type),
  span,
});

/** `last`, after the steps that must come before it. */
export const after = (steps: readonly Typed[], last: Typed): Typed =>
  steps.length === 0 ? last : { kind: ',', operands: [...steps, last], type: last.type, span: last.span };

/** Throws unless the type has a size. */
export function requireComplete(type: CType, span: Span): void {
  if (type.kind === 'struct' && type.struct.refusal) throw type.struct.refusal;
  if (type.kind === 'struct' && !type.struct.body)
    typeError(
      `${spell(type)} is not defined. Headers are not read, so if one defines it, paste the definition here.`,
      span,
    );
  if (type.kind === 'array' && type.length === undefined) typeError('This array needs a length.', span);
  if (type.kind === 'void' || type.kind === 'function')
    typeError(`There are no values of type ${type.kind}.`, span);
}

/** An expression as an operand: an array or a function stands for its address. */
export function decayed(operand: Typed): Typed {
  const { type, span } = operand;
  if (type.kind === 'array' || type.kind === 'function')
    return { kind: 'address', operand, type: pointerTo(type.kind === 'array' ? type.element : type), span };
  if (type.kind === 'struct') requireComplete(type, span);
  return operand.kind === 'variable' && operand.variable.constant
    ? { ...operand.variable.constant, span }
    : operand;
}

export function scalar(operand: Typed): Typed {
  return isScalar(operand.type)
    ? operand
    : typeError(`A number or a pointer is needed here, not ${spell(operand.type)}.`, operand.span);
}

/** As by a cast. */
export function convert(operand: Typed, to: CType, span = operand.span): Typed {
  const [from, type] = [operand.type, unqualified(to)];
  if (type.kind === 'void') return { kind: 'convert', operand, type, span };
  if (from.kind !== 'pointer' && compatible(from, type)) return operand;
  const kinds = [from.kind, type.kind];
  if (!isScalar(from) || !isScalar(type) || (kinds.includes('pointer') && kinds.includes('floating')))
    typeError(`There is no conversion from ${spell(from)} to ${spell(type)}.`, span);
  return operand.kind === 'constant'
    ? constant(type, operand.value, span)
    : { kind: 'convert', operand, type, span };
}

const isNull = (operand: Typed): boolean => operand.type.kind !== 'floating' && truthOf(operand) === false;

/** As by assignment, which does not turn pointers and numbers into each other. */
export function convertImplicitly(operand: Typed, to: CType): Typed {
  const { type: from, span } = operand;
  if (from.kind === 'pointer' && to.kind === 'integer' && to.name !== '_Bool')
    typeError(
      `This is a pointer (${spell(from)}), but ${spell(to)} is needed. Is an index or a * missing?`,
      span,
    );
  if (from.kind === 'integer' && to.kind === 'pointer' && !isNull(operand))
    typeError(`This is ${spell(from)}, but a pointer (${spell(to)}) is needed.`, span);
  return convert(operand, to);
}

/** A type as a run-time count of elements whose size is known. */
export function inElements(type: CType, span: Span): { element: CType; count: Typed } {
  if (!hasVariableSize(type)) return { element: type, count: constant(LONG, 1, span) };
  const { element, count } = inElements(type.element, span);
  const length =
    typeof type.length === 'object' ? objectOf(type.length, span) : constant(LONG, type.length ?? 0, span);
  return { element, count: times(length, count, span) };
}

const times = (left: Typed, right: Typed, span: Span): Typed =>
  right.kind === 'constant' && right.value === 1n ? left : arithmetic('*', left, right, span);

export function sizeOfType(type: CType, span: Span): Typed {
  requireComplete(type, span);
  const { element, count } = inElements(type, span);
  return convert(times(count, constant(LONG, bytesOf(element), span), span), SIZE);
}

function arithmetic(operator: ArithmeticOperator, operand: Typed, right: Typed, span: Span): Typed {
  const type = unqualified(operand.type);
  const folded =
    operand.kind === 'constant' && right.kind === 'constant'
      ? foldArithmetic(operator, type, operand, right)
      : undefined;
  return folded === undefined
    ? { kind: 'arithmetic', operator, operand, right, type, span }
    : constant(type, folded, span);
}

export function unary(operator: string, given: Typed, span: Span): Typed {
  if (operator === '!') {
    const truth = truthOf(scalar(given));
    return truth === undefined
      ? { kind: 'not', operand: given, type: INT, span }
      : constant(INT, Number(!truth), span);
  }
  if (!isArithmetic(given.type) || (operator === '~' && given.type.kind !== 'integer'))
    typeError(`"${operator}" cannot be applied to ${spell(given.type)}.`, span);
  const type = promoted(given.type);
  const operand = convert(given, type);
  if (operator === '+') return operand;
  if (operator === '~') return arithmetic('^', operand, constant(type, -1, span), span);
  return operand.kind === 'constant'
    ? constant(type, -operand.value, span)
    : { kind: 'negate', operand, type, span };
}

/** As in GNU C, a `void *` counts in bytes. */
function pointee({ type, span }: Typed): CType {
  const to = type.kind === 'pointer' && type.to.kind !== 'void' ? type.to : CHAR;
  requireComplete(to, span);
  return to;
}

function offset(operand: Typed, index: Typed, backwards: boolean, span: Span): Typed {
  const { element, count } = inElements(pointee(operand), span);
  const steps = times(convert(index, LONG), count, span);
  return {
    kind: 'offset',
    operand,
    right: backwards ? unary('-', steps, span) : steps,
    element,
    type: unqualified(operand.type),
    span,
  };
}

function pointerArithmetic(operator: string, left: Typed, right: Typed, span: Span): Typed | undefined {
  const [a, b] = [left.type, right.type];
  if (a.kind === 'pointer' && b.kind === 'integer') return offset(left, right, operator === '-', span);
  if (a.kind === 'integer' && b.kind === 'pointer' && operator === '+')
    return offset(right, left, false, span);
  if (a.kind !== 'pointer' || operator !== '-' || !compatible(a, b)) return undefined;
  const bytes = arithmetic('-', convert(left, LONG), convert(right, LONG), span);
  return arithmetic('/', bytes, convert(sizeOfType(pointee(left), span), LONG), span);
}

/** The type in which two operands are compared, or between which `?:` chooses. */
function meetingType(left: Typed, right: Typed): CType | undefined {
  const [a, b] = [left.type, right.type];
  if (isArithmetic(a) && isArithmetic(b)) return commonType(a, b);
  if (a.kind === 'pointer' && isNull(right)) return a;
  if (b.kind === 'pointer' && isNull(left)) return b;
  return a.kind === 'pointer' && b.kind === 'pointer' ? (b.to.kind === 'void' ? b : a) : undefined;
}

function comparison(operator: Comparison, left: Typed, second: Typed, span: Span): Typed | undefined {
  const common = meetingType(left, second);
  if (!common) return undefined;
  const [operand, right] = [convert(left, common), convert(second, common)];
  if (operand.kind !== 'constant' || right.kind !== 'constant')
    return { kind: 'compare', operator, operand, right, type: INT, span };
  return constant(INT, Number(foldComparison(operator, operand, right)), span);
}

/** A chain of one operator is one list, which grows in place. */
function chained(kind: '&&' | '||' | ',', left: Typed, right: Typed, type: CType, span: Span): Typed {
  const operands = left.kind === kind ? left.operands : [left];
  operands.push(right);
  return { kind, operands, type, span };
}

function logical(operator: '&&' | '||', left: Typed, right: Typed, span: Span): Typed {
  const [first, second] = [truthOf(scalar(left)), truthOf(scalar(right))];
  const known = first === (operator === '||') ? first : first === undefined ? undefined : second;
  return known === undefined ? chained(operator, left, right, INT, span) : constant(INT, Number(known), span);
}

function numeric(operator: ArithmeticOperator, left: Typed, right: Typed, span: Span): Typed | undefined {
  const [a, b] = [left.type, right.type];
  if (!isArithmetic(a) || !isArithmetic(b))
    return '+-'.includes(operator) ? pointerArithmetic(operator, left, right, span) : undefined;
  if (!'+-*/'.includes(operator) && (a.kind === 'floating' || b.kind === 'floating'))
    typeError(`"${operator}" needs integers, not ${spell(a)} and ${spell(b)}.`, span);
  const type = operator === '<<' || operator === '>>' ? promoted(a) : commonType(a, b);
  return arithmetic(operator, convert(left, type), convert(right, type), span);
}

export function binary(operator: string, left: Typed, right: Typed, span: Span): Typed {
  if (operator === ',') return chained(operator, left, right, right.type, span);
  if (operator === '&&' || operator === '||') return logical(operator, left, right, span);
  const computes = ARITHMETIC_OPERATORS.find((each) => each === operator);
  return (
    (computes
      ? numeric(computes, left, right, span)
      : comparison(operator as Comparison, left, right, span)) ??
    typeError(`"${operator}" cannot be applied to ${spell(left.type)} and ${spell(right.type)}.`, span)
  );
}

export function conditional(condition: Typed, first: Typed, second: Typed, span: Span): Typed {
  const [a, b] = [first.type, second.type];
  const type =
    meetingType(first, second) ??
    (a.kind === 'void' || b.kind === 'void' ? C_VOID : undefined) ??
    (compatible(a, b) ? a : typeError(`"?:" cannot choose between ${spell(a)} and ${spell(b)}.`, span));
  const [ifTrue, ifFalse, truth] = [convert(first, type), convert(second, type), truthOf(scalar(condition))];
  if (truth !== undefined) return truth ? ifTrue : ifFalse;
  return { kind: 'conditional', condition, ifTrue, ifFalse, type: unqualified(type), span };
}

export function dereference(operand: Typed, span: Span): Typed {
  const { type } = operand;
  if (type.kind !== 'pointer') typeError(`"*" needs a pointer, not ${spell(type)}.`, span);
  if (type.to.kind === 'void') typeError('A void * must be cast before it is read or written through.', span);
  return { kind: 'dereference', operand, type: type.to, span };
}

export function minOrMax(name: string, left: Typed, right: Typed, span: Span): Typed {
  if (!isArithmetic(left.type) || !isArithmetic(right.type)) typeError(`${name} needs two numbers.`, span);
  const type = commonType(left.type, right.type);
  const intrinsic = type.kind === 'floating' ? `${name}num` : `${type.signed ? 's' : 'u'}${name}`;
  return {
    kind: 'intrinsic',
    name: intrinsic,
    operands: [convert(left, type), convert(right, type)],
    type,
    span,
  };
}
