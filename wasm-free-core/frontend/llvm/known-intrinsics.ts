// What is known about LLVM's common intrinsics even when a fragment does not declare them.
import type { Call, Effects } from '../../ir/instructions';
import { intrinsicOf } from '../../ir/intrinsics';
import { shapedLike } from '../../ir/type-rules';
import { I1, I8, type Type, VOID, laneType, sameType } from '../../ir/types';
import { signatureText } from './types';

/** From the types that a call has, the result and operands that it should have; nothing if no such call exists. */
type Rule = (result: Type, operands: readonly Type[]) => readonly Type[] | undefined;

const isOf = (kind: Type['kind'], type: Type = VOID): boolean => laneType(type).kind === kind;

const uniform =
  (kind: 'int' | 'float', count: number, ...extra: Type[]): Rule =>
  (result) =>
    isOf(kind, result) ? [...new Array<Type>(count + 1).fill(result), ...extra] : undefined;

const withOverflow: Rule = (_, [value]) =>
  isOf('int', value)
    ? [{ kind: 'struct', packed: false, fields: [value, shapedLike(value, I1)] }, value, value]
    : undefined;

const reduction =
  (hasStart: boolean): Rule =>
  (_, operands) => {
    const vector = operands.at(-1);
    return vector?.kind === 'vector'
      ? [vector.element, ...(hasStart ? [vector.element] : []), vector]
      : undefined;
  };

const maskedRead: Rule = (result, [address]) =>
  result.kind === 'vector' && isOf('pointer', address)
    ? [result, address, shapedLike(result, I1), result]
    : undefined;

const maskedWrite: Rule = (_, [value, address]) =>
  isOf('pointer', address) && value.kind === 'vector'
    ? [VOID, value, address, shapedLike(value, I1)]
    : undefined;

const laneMask: Rule = (result, [base]) =>
  result.kind === 'vector' && isOf('int', base) ? [shapedLike(result, I1), base, base] : undefined;

const copy: Rule = (_, [to, from, size]) =>
  isOf('pointer', to) && isOf('pointer', from) && isOf('int', size) ? [VOID, to, from, size, I1] : undefined;

const fill: Rule = (_, [to, , size]) =>
  isOf('pointer', to) && isOf('int', size) ? [VOID, to, I8, size, I1] : undefined;

const KNOWN: readonly (readonly [names: RegExp, effects: Effects, rule?: Rule])[] = [
  [/^(ctpop|bswap|bitreverse)$/, 'none', uniform('int', 1)],
  [/^(abs|ctlz|cttz)$/, 'none', uniform('int', 1, I1)],
  [/^([su](min|max)|[su](add|sub|shl)\.sat|expect)$/, 'none', uniform('int', 2)],
  [/^fsh[lr]$/, 'none', uniform('int', 3)],
  [/^[su](add|sub|mul)\.with\.overflow$/, 'none', withOverflow],
  [/^(fabs|sqrt|canonicalize|floor|ceil|trunc|rint|nearbyint|round|roundeven)$/, 'none', uniform('float', 1)],
  [/^(a?(sin|cos|tan)h?|(exp|log)(2|10)?)$/, 'none', uniform('float', 1)],
  [/^(copysign|(min|max)(num|imum|imumnum)|pow|atan2)$/, 'none', uniform('float', 2)],
  [/^(fma|fmuladd)$/, 'none', uniform('float', 3)],
  [/^vector\.reduce\.f(add|mul)$/, 'none', reduction(true)],
  [/^vector\.reduce\.\w+$/, 'none', reduction(false)],
  [/^get\.active\.lane\.mask$/, 'none', laneMask],
  [/^masked\.(load|gather)$/, 'reads', maskedRead],
  [/^masked\.(store|scatter)$/, 'any', maskedWrite],
  [/^mem(cpy|move)$/, 'any', copy],
  [/^memset$/, 'any', fill],
  [/^masked\.expandload$/, 'reads'],
  [
    /^([su]cmp|[su](mul|div)\.fix(\.sat)?|fpto[su]i\.sat|ll?(rint|round)|powi|ldexp|frexp|is\.fpclass)$/,
    'none',
  ],
  [/^(ptrmask|expect\.with\.probability|is\.constant|objectsize|threadlocal\.address|stepvector)$/, 'none'],
  [
    /^(vector\.(reverse|splice|insert|extract|(de)?interleave\d)|experimental\.cttz\.elts|arm\.sml[as]dx?)$/,
    'none',
  ],
  // Of Helium's intrinsics, only the loads and stores touch memory.
  [/^arm\.mve\.(?!vld|vst)/, 'none'],
];

function factsOf(call: Call): (typeof KNOWN)[number] | undefined {
  const name = intrinsicOf(call);
  return name === undefined ? undefined : KNOWN.find(([names]) => names.test(name));
}

export const intrinsicEffects = (call: Call): Effects => factsOf(call)?.[1] ?? 'any';

/** Checked here so that no pass, nor the interpreter, meets a known intrinsic with the wrong operands. */
export function intrinsicProblem(call: Call): string | undefined {
  const rule = factsOf(call)?.[2];
  if (!rule) return undefined;
  const operands = call.operands.map(({ type }) => type);
  const actual = [call.type, ...operands];
  const wanted = rule(call.type, operands);
  if (wanted?.length === actual.length && wanted.every((type, index) => sameType(type, actual[index])))
    return undefined;
  const advice = wanted
    ? ` Expected ${signatureText({ result: wanted[0], parameters: wanted.slice(1) })}.`
    : '';
  return `llvm.${intrinsicOf(call)} cannot be called as ${signatureText({ result: call.type, parameters: operands })}.${advice}`;
}
