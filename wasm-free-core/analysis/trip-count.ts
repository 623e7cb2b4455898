/**
 * How often a loop goes round before a given exit is taken.
 *
 * We count back edges rather than trips: an 8-bit counter can make 256 trips, which 8 bits cannot hold, but
 * never more than 255 back edges. Whoever wants trips widens first and then adds one.
 */
import type { Cfg } from '../ir/cfg';
import type { IntPredicate } from '../ir/instructions';
import { bitsOf } from '../ir/layout';
import { type Block, terminatorOf } from '../ir/module';
import { NEGATED, isSignedPredicate, predicateHolds } from '../ir/predicates';
import { I32, type IntType, intType } from '../ir/types';
import type { Value } from '../ir/values';
import { greatestOnEntry } from './entry-range';
import { type Comparison, guardsOf, rangeOf, swapped } from './guards';
import type { Induction } from './induction';
import * as P from './polynomial';
import { simulatedTrips } from './simulated-trips';

/**
 * The back edge is taken `distance / stride` times, in unsigned arithmetic of `type`. With a `firstTest` it is
 * taken once more than that if the test holds, and otherwise never.
 */
export interface BackEdgeFormula {
  readonly type: IntType;
  readonly distance: P.Polynomial;
  readonly stride: bigint;
  /** The same distance with nothing wrapped, where the counter never wraps. It cannot be negative when it counts. */
  readonly exactDistance?: P.Polynomial;
  readonly firstTest?: {
    readonly predicate: IntPredicate;
    readonly left: P.Polynomial;
    readonly right: P.Polynomial;
  };
}

export interface TripCount extends BackEdgeFormula {
  /** The number of trips, where it is a constant. */
  readonly exact?: bigint;
  /** There are never more trips than this. */
  readonly most: bigint;
}

/** The loop goes on while `counter <predicate> bound`. */
interface ExitTest {
  readonly predicate: IntPredicate;
  readonly type: IntType;
  readonly first: P.Polynomial;
  readonly step: bigint;
  readonly bound: P.Polynomial;
  /** How far the counter starts from the bound, if it is promised never to wrap in the sense that the predicate reads it. */
  readonly exactGap?: P.Polynomial;
}

/** `(x & 255) != 0` and `(int)(char)x != 0` test only the low bits of x. */
function narrowed(
  induction: Induction,
  { predicate, left, right }: Comparison,
): { counter: Value; bits: number } {
  const { arithmetic } = induction;
  const source = arithmetic.definitionOf(left);
  if (predicate === 'ne' && right.kind === 'int' && right.value >= 0n && source) {
    const [counter, mask] = source.operands;
    const isLowMask =
      source.opcode === 'and' &&
      mask.kind === 'int' &&
      mask.value > 0n &&
      (mask.value & (mask.value + 1n)) === 0n;
    if (isLowMask && right.value <= mask.value) return { counter, bits: mask.value.toString(2).length };
    if (source.opcode === 'zext' || source.opcode === 'sext') {
      const bits = bitsOf(arithmetic.layout, counter.type);
      if (right.value >> BigInt(source.opcode === 'sext' ? bits - 1 : bits) === 0n) return { counter, bits };
    }
  }
  return { counter: left, bits: bitsOf(arithmetic.layout, left.type) };
}

function readTest(induction: Induction, comparison: Comparison): ExitTest | undefined {
  const { predicate, left, right } = comparison;
  const { counter, bits } = narrowed(induction, comparison);
  const [moving, fixed] = [induction.affine(counter), induction.affine(right)];
  const step = moving && P.asConstant(P.wrap(moving.step, bits));
  if (!moving || !step || fixed?.step.size !== 0) return undefined;
  const exactGapAs = (reading: 'signed' | 'unsigned'): P.Polynomial | undefined => {
    const exact = induction.affine(left, reading);
    if (!exact || P.asConstant(exact.step) !== step) return undefined;
    return P.scale(P.subtract(induction.arithmetic.read(right, reading), exact.start), step > 0n ? 1n : -1n);
  };
  // A counter that steps over its bound must wrap in the end, unless another exit is taken first.
  const mustLand = counter === left && induction.loop.exits.length === 1;
  const exactGap =
    predicate !== 'ne'
      ? exactGapAs(isSignedPredicate(predicate) ? 'signed' : 'unsigned')
      : mustLand
        ? (exactGapAs('signed') ?? exactGapAs('unsigned'))
        : undefined;
  return { predicate, type: intType(bits), first: moving.start, step, bound: fixed.start, exactGap };
}

/** Newton's iteration: each round doubles the number of low bits that are right. */
function inverseOfOdd(odd: bigint, bits: number): bigint {
  let inverse = 1n;
  for (let right = 1; right < bits; right *= 2)
    inverse = BigInt.asUintN(bits, inverse * (2n - odd * inverse));
  return inverse;
}

const gapOf = ({ first, bound, step, type }: ExitTest): P.Polynomial =>
  P.wrap(step > 0n ? P.subtract(bound, first) : P.subtract(first, bound), type.bits);

/** `stride` is a power of two. A vectoriser rounds its bound to one with `x & -4` or `x - x % 4`. */
function isMultiple({ arithmetic }: Induction, polynomial: P.Polynomial, stride: bigint): boolean {
  const congruent = P.termsOf(polynomial).flatMap((term) => {
    const source = term.atoms.length === 1 ? arithmetic.definitionOf(term.atoms[0].value) : undefined;
    const right = source?.operands[1];
    if (!source || right?.kind !== 'int') return term;
    const low = right.value & (stride - 1n);
    if (source.opcode === 'and' && low === 0n) return [];
    const keepsLowBits =
      source.opcode === 'and'
        ? low === stride - 1n && right.value > 0n
        : source.opcode === 'urem' && low === 0n;
    if (!keepsLowBits) return term;
    return P.termsOf(P.scale(arithmetic.read(source.operands[0], 'modular'), term.coefficient));
  });
  return P.termsOf(P.fromTerms(congruent)).every(({ coefficient }) => coefficient % stride === 0n);
}

function untilEqual(induction: Induction, test: ExitTest): BackEdgeFormula | undefined {
  const { type, exactGap } = test;
  const [gap, stride] = [gapOf(test), P.magnitude(test.step)];
  const isPowerOfTwo = (stride & (stride - 1n)) === 0n;
  const landsOnBound = isPowerOfTwo && isMultiple(induction, gap, stride);
  if (exactGap || landsOnBound) return { type, distance: gap, stride, exactDistance: exactGap };
  // An odd step reaches every value in the end, however often it has to wrap.
  if (stride % 2n === 0n) return undefined;
  return { type, distance: P.wrap(P.scale(gap, inverseOfOdd(stride, type.bits)), type.bits), stride: 1n };
}

function untilPast(
  test: ExitTest,
  passedBefore: (value: P.Polynomial) => boolean,
): BackEdgeFormula | undefined {
  const { predicate, type, first, step, bound, exactGap } = test;
  const [strict, stride] = [predicate.endsWith('t'), P.magnitude(step)];
  const cannotSkipBound = strict && stride === 1n;
  if (predicate[1] !== (step > 0n ? 'l' : 'g') || !(exactGap || cannotSkipBound)) return undefined;
  // A rotated loop is guarded by its own test, one step earlier.
  if (cannotSkipBound && passedBefore(P.subtract(first, P.constant(step))))
    return { type, distance: gapOf(test), stride, exactDistance: exactGap };
  const margin = P.constant(strict ? 1n : 0n);
  const [distance, exactDistance] = [
    P.subtract(gapOf(test), margin),
    exactGap && P.subtract(exactGap, margin),
  ];
  return { type, distance, stride, exactDistance, firstTest: { predicate, left: first, right: bound } };
}

function formulaFor(
  induction: Induction,
  guards: readonly Comparison[],
  comparison: Comparison,
): BackEdgeFormula | undefined {
  const test = readTest(induction, comparison);
  if (!test || test.predicate === 'eq') return undefined;
  if (test.predicate === 'ne') return untilEqual(induction, test);
  const { arithmetic } = induction;
  const equals = (value: Value, polynomial: P.Polynomial): boolean =>
    bitsOf(arithmetic.layout, value.type) === test.type.bits &&
    P.wrap(P.subtract(arithmetic.read(value, 'modular'), polynomial), test.type.bits).size === 0;
  return untilPast(test, (earlier) =>
    guards.some(
      ({ predicate, left, right }) =>
        predicate === test.predicate && equals(left, earlier) && equals(right, test.bound),
    ),
  );
}

function exactTrips({ type: { bits }, distance, stride, firstTest }: BackEdgeFormula): bigint | undefined {
  const gap = P.asConstant(distance);
  if (gap === undefined) return undefined;
  const trips = BigInt.asUintN(bits, gap) / stride + 1n;
  if (!firstTest) return trips;
  const [left, right] = [P.asConstant(firstTest.left), P.asConstant(firstTest.right)];
  if (left === undefined || right === undefined) return undefined;
  return predicateHolds(firstTest.predicate, bits, left, right) ? trips + 1n : 1n;
}

/** No distance is greater than this. A negative one would wrap to a large one, and so would one that overflows. */
function farthest(
  cfg: Cfg,
  { arithmetic }: Induction,
  guards: readonly Comparison[],
  { type, distance, exactDistance }: BackEdgeFormula,
): bigint {
  const limit = (1n << BigInt(type.bits)) - 1n;
  const { min, max } = rangeOf(arithmetic, guards, distance);
  const exact = exactDistance ? greatestOnEntry(cfg, arithmetic, guards, exactDistance) : limit;
  return [min >= 0n ? max : limit, exact < 0n ? 0n : exact].reduce((a, b) => (a < b ? a : b), limit);
}

/**
 * `i <= n` holds for every value when i starts at the least and n is the greatest, which is one back edge more than
 * the type can count. Alone in a loop, such a test makes the counter wrap against its promise. Another exit may be
 * taken first, and the loop is then well defined.
 */
function mayOverflow(
  cfg: Cfg,
  induction: Induction,
  guards: readonly Comparison[],
  formula: BackEdgeFormula,
): boolean {
  const { type, stride, firstTest } = formula;
  if (induction.loop.exits.length === 1 || stride > 1n || !firstTest?.predicate.endsWith('e')) return false;
  return farthest(cfg, induction, guards, formula) === (1n << BigInt(type.bits)) - 1n;
}

function mostTrips(
  cfg: Cfg,
  induction: Induction,
  guards: readonly Comparison[],
  formula: BackEdgeFormula,
): bigint {
  const limit = (1n << BigInt(formula.type.bits)) - 1n;
  const backEdges =
    farthest(cfg, induction, guards, formula) / formula.stride + (formula.firstTest ? 1n : 0n);
  return (backEdges < limit ? backEdges : limit) + 1n;
}

function withLimits(
  cfg: Cfg,
  induction: Induction,
  guards: readonly Comparison[],
  formula: BackEdgeFormula,
): TripCount {
  const exact = exactTrips(formula);
  return { ...formula, exact, most: exact ?? mostTrips(cfg, induction, guards, formula) };
}

/** The ways to read the condition on which `exiting` stays in the loop. */
function stayConditions(induction: Induction, exiting: Block): Comparison[] {
  const { opcode, operands, targets } = terminatorOf(exiting);
  const test =
    opcode === 'br' && operands.length > 0 ? induction.arithmetic.definitionOf(operands[0]) : undefined;
  if (test?.opcode !== 'icmp') return [];
  const predicate = induction.loop.labels.has(targets[0]) ? test.predicate : NEGATED[test.predicate];
  // `samesign` promises that the signed comparison gives the same answer.
  const signed = test.flags.includes('samesign') ? (predicate.replace('u', 's') as IntPredicate) : predicate;
  return [...new Set([signed, predicate])].flatMap((each) => {
    const comparison = { predicate: each, left: test.operands[0], right: test.operands[1] };
    return [comparison, swapped(comparison)];
  });
}

/** `exiting` must run in every iteration. Other exits may end the loop sooner. */
export function tripCountAt(cfg: Cfg, induction: Induction, exiting: Block): TripCount | undefined {
  const guards = guardsOf(cfg, induction.arithmetic, induction.loop.preheader.label);
  for (const comparison of stayConditions(induction, exiting)) {
    const formula = formulaFor(induction, guards, comparison);
    if (formula && !mayOverflow(cfg, induction, guards, formula))
      return withLimits(cfg, induction, guards, formula);
  }
  const trips = exiting === induction.loop.latch ? simulatedTrips(induction.loop) : undefined;
  return trips === undefined
    ? undefined
    : withLimits(cfg, induction, guards, { type: I32, distance: P.constant(BigInt(trips - 1)), stride: 1n });
}

/** The trip count of a loop whose hardware counter is loaded with `trips`. */
export function tripCountOfCounter(cfg: Cfg, induction: Induction, trips: Value): TripCount {
  const { arithmetic, loop } = induction;
  const type = intType(bitsOf(arithmetic.layout, trips.type));
  const distance = P.subtract(arithmetic.read(trips, 'modular'), P.constant(1n));
  return withLimits(cfg, induction, guardsOf(cfg, arithmetic, loop.preheader.label), {
    type,
    distance,
    stride: 1n,
  });
}
