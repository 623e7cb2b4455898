/**
 * The patterns of selection rules, such as `add:i2..32(mul(a, b), acc)`.
 *
 *   operation = names [":" types] ["(" operand {"," operand} ")"]
 *   operand   = operation with its parentheses | name [":" types] | "#" constants
 *
 * Names, types and constants are each a list of alternatives, separated by `|`. A type after a `v`, as in `vi32`, is
 * that of the lanes of a vector.
 */
import { FLOAT_PREDICATES, INT_PREDICATES } from '../ir/instructions';
import { isOpcode } from '../ir/opcodes';
import type { ConstantTest, OperandPattern, OperationPattern, TypeTest } from './machine';

/** Matching tries both orders of each commutative operation, so patterns are kept small. */
const MAX_OPERATIONS = 6;

/** Accesses answer to these as well as to `load` or `store`. */
const ACCESS_NAMES = ['load.sext', 'load.zext', 'load.guarded', 'store.guarded'];
/** Further names that only vector instructions answer to. */
export const VECTOR_NAMES = [
  'load.masked',
  'store.masked',
  'load.gather',
  'store.scatter',
  'shufflevector.splat',
  'shufflevector.interleave',
];
const OTHER_NAMES = new Set([
  ...ACCESS_NAMES,
  ...VECTOR_NAMES,
  ...INT_PREDICATES.map((predicate) => `icmp.${predicate}`),
  ...FLOAT_PREDICATES.map((predicate) => `fcmp.${predicate}`),
]);

/** What cannot be moved down to the operation that reads it. */
const STAYS_IN_PLACE = /^(load|store|phi|br|call|[us]div|[us]rem|llvm\.masked)\b/;

export class PatternError extends Error {}

function fail(message: string): never {
  throw new PatternError(message);
}

function operationName(name: string): string {
  if (isOpcode(name) || OTHER_NAMES.has(name) || /^llvm\.\w/.test(name)) return name;
  return fail(`unknown operation "${name}"; use an LLVM opcode, or an intrinsic such as llvm.smax`);
}

function typeTest(text: string, isOperand: boolean): TypeTest {
  if (text === 'splat' && isOperand) return { kind: 'splat', min: 1, max: Infinity, vector: true };
  const [, prefix, letter, min, max = min] = /^(v?)([ifsu])(\d+)(?:\.\.(\d+))?$/.exec(text) ?? [];
  const lanes = prefix ? { vector: true } : {};
  if (letter === 'i' || letter === 'f')
    return { kind: letter === 'i' ? 'int' : 'float', min: Number(min), max: Number(max), ...lanes };
  if (letter && isOperand)
    return { kind: letter === 's' ? 'signed' : 'unsigned', min: 1, max: Number(max), ...lanes };
  return fail(
    `"${text}" is not a type; write i64, i2..32, f32 or vi32, or for an operand also s16, u16 or splat`,
  );
}

function constantTest(text: string): ConstantTest {
  if (text === 'any' || text === 'pow2' || text === 'mask') return text;
  const [, min, max = min] = /^(-?\d+)(?:\.\.(-?\d+))?$/.exec(text) ?? [];
  if (min === undefined) fail(`"${text}" is not a constant; write #4, #0..7, #pow2, #mask or #any`);
  return { min: Number(min), max: Number(max) };
}

/** Throws a `PatternError` that says what is wrong. */
export function parsePattern(text: string): OperationPattern {
  const tokens = (text.replace(/\s*([|:])\s*/g, '$1').match(/[(),]|[^\s(),]+/g) ?? []).reverse();
  const take = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;
  let operations = 0;

  const word = (): { head: string; types: string[] } => {
    const token = tokens.pop();
    if (token === undefined || '(),'.includes(token))
      fail(`expected a name ${token ? `before "${token}"` : 'at the end'}`);
    const [head, ...types] = token.split(':');
    return { head, types: types.flatMap((each) => each.split('|')) };
  };

  const operation = ({ head, types }: ReturnType<typeof word>, outer?: TypeTest[]): OperationPattern => {
    if (++operations > MAX_OPERATIONS) fail(`a pattern holds at most ${MAX_OPERATIONS} operations`);
    const names = head.split('|').map(operationName);
    const fixed = outer && names.find((name) => STAYS_IN_PLACE.test(name));
    if (fixed) fail(`"${fixed}" can only be the outermost operation of a pattern`);
    const tests = types.length > 0 ? types.map((type) => typeTest(type, false)) : (outer ?? []);
    const operands: OperandPattern[] = [];
    if (take('(')) {
      do operands.push(operand(tests));
      while (take(','));
      if (!take(')')) fail('expected "," or ")"');
    }
    return { kind: 'operation', names, types: tests, operands };
  };

  const operand = (outer: TypeTest[]): OperandPattern => {
    const next = word();
    const { head, types } = next;
    if (tokens.at(-1) === '(') return operation(next, outer);
    if (head.startsWith('#')) return { kind: 'constant', tests: head.slice(1).split('|').map(constantTest) };
    if (!/^\w+$/.test(head)) fail(`"${head}" is not a name for an operand`);
    return { kind: 'value', name: head, types: types.map((type) => typeTest(type, true)) };
  };

  const pattern = operation(word());
  if (tokens.length > 0) fail(`expected the end of the pattern before "${tokens.at(-1)}"`);
  return pattern;
}

export const operandNames = (pattern: OperandPattern): string[] =>
  pattern.kind === 'operation'
    ? pattern.operands.flatMap(operandNames)
    : pattern.kind === 'value'
      ? [pattern.name]
      : [];
