/**
 * Proves that a loop makes just enough trips to cover its elements: ceil((elements - start) / lanes).
 *
 * The last trip must begin at `elements - start - 1` rounded down to a whole vector. `Rounding` compares the two
 * modulo 2^32, and ranges then rule out a count that is right only because it wraps. LLVM stops at the comparison.
 */
import type { Arithmetic } from '../../analysis/arithmetic';
import { type Comparison, type Range, guardsOf, rangeOf, swapped } from '../../analysis/guards';
import type { LoopFacts } from '../../analysis/loop-facts';
import * as P from '../../analysis/polynomial';
import { instructionsOf } from '../../ir/edit';
import type { Instruction, IntPredicate } from '../../ir/instructions';
import { intrinsicOf } from '../../ir/intrinsics';
import { I32 } from '../../ir/types';
import { type Value, intConstant, local } from '../../ir/values';
import { Rounding, divisorOf, isWord } from './rounding';

const WORD = 1n << 32n;
const ANY_WORD: Range = { min: 0n, max: WORD - 1n };

export type Coverage =
  /** `unless-empty`: right, except that nothing keeps the loop from being entered with no elements. */
  | { readonly kind: 'exact' | 'unless-empty' }
  /** The count is right if the index starts below the elements, and nothing says that it does. */
  | { readonly kind: 'unguarded' }
  | { readonly kind: 'off'; readonly surplus: number }
  | { readonly kind: 'unknown' };

/** What a quotient or a maximum says of its own result. */
function limitsOf(instruction: Instruction): Comparison[] {
  const [left, right] = [local(instruction), instruction.operands.at(1)];
  if (!isWord(left) || right?.kind !== 'int' || right.value <= 0n) return [];
  const limit = (predicate: IntPredicate, bound: bigint): Comparison => ({
    predicate,
    left,
    right: intConstant(I32, bound),
  });
  const divisor = divisorOf(instruction) ?? 1n;
  if (divisor > 1n) return [limit('sge', 0n), limit('ule', ANY_WORD.max / divisor)];
  const intrinsic = intrinsicOf(instruction);
  if (intrinsic === 'smax') return [limit('sgt', right.value - 1n)];
  return intrinsic === 'umax' ? [limit('uge', right.value)] : [];
}

const sameWord = (a: P.Polynomial, b: P.Polynomial): boolean => P.wrap(P.subtract(a, b), I32.bits).size === 0;

/** What is known on entry to one loop. All its numbers have 32 bits and no sign. */
export class CoverageProof {
  private readonly arithmetic: Arithmetic;
  private readonly guards: readonly Comparison[];

  constructor({ fn, cfg, loop, induction }: LoopFacts) {
    this.arithmetic = induction.arithmetic;
    this.guards = [
      ...instructionsOf(fn).flatMap(limitsOf),
      ...guardsOf(cfg, this.arithmetic, loop.preheader.label),
    ];
  }

  isMultiple(number: P.Polynomial, lanes: number): boolean {
    const rounding = this.roundingTo(lanes);
    return rounding.remainder(rounding.expand(number)).size === 0;
  }

  /** `start` must be a multiple of `lanes`. */
  coverage(trips: Value, start: P.Polynomial, elements: P.Polynomial, lanes: number): Coverage {
    if (!isWord(trips)) return { kind: 'unknown' };
    const width = BigInt(lanes);
    const ifSeveral = this.tripsIfSeveral(trips, start, elements, width);
    const count = this.read(ifSeveral ?? trips);
    const rounding = this.roundingTo(lanes);
    const lastElement = P.subtract(P.subtract(elements, start), P.constant(1n));
    const lastTrip = rounding.expand(P.scale(P.subtract(count, P.constant(1n)), width));
    const excess = P.asConstant(
      P.wrap(P.subtract(lastTrip, rounding.roundDown(rounding.expand(lastElement))), I32.bits),
    );
    if (excess === undefined) return { kind: 'unknown' };
    if (excess !== 0n) return { kind: 'off', surplus: Number(excess / width) };

    // Counts that differ by 2^32 / lanes have passed for equal so far. One that is known to be over 1 has one more to spare.
    const { min, max } = rangeOf(this.arithmetic, this.guards, count);
    if (min < 0n || max > WORD / width + (ifSeveral ? 1n : 0n)) return { kind: 'unknown' };
    if (this.isBelow(start, elements)) return { kind: 'exact' };
    return { kind: start.size === 0 && min > 0n ? 'unless-empty' : 'unguarded' };
  }

  private read(value: Value): P.Polynomial {
    return this.arithmetic.read(value, 'modular');
  }

  private roundingTo(lanes: number): Rounding {
    return new Rounding(this.arithmetic, BigInt(lanes), (value) => {
      const [plain, promised] = [this.read(value), this.arithmetic.read(value, 'unsigned')];
      const [first, second] = [this.range(plain).max, this.range(promised).max];
      return first < second ? first : second;
    });
  }

  private range(polynomial: P.Polynomial): Range {
    const unsigned = P.fromTerms(
      P.termsOf(polynomial).flatMap((term) => {
        const [atom, ...others] = term.atoms;
        return atom && others.length === 0 && isWord(atom.value)
          ? P.termsOf(P.scale(P.variable(atom.value, false), term.coefficient))
          : term;
      }),
    );
    // Either reading of the atoms will do, if the sum does not wrap in it.
    const ranges = [polynomial, unsigned].map((each) => rangeOf(this.arithmetic, this.guards, each));
    const constant = P.asConstant(polynomial);
    if (constant !== undefined) return { min: constant & ANY_WORD.max, max: constant & ANY_WORD.max };
    return ranges.find(({ min, max }) => min >= 0n && max < WORD) ?? ANY_WORD;
  }

  private isBelow(start: P.Polynomial, elements: P.Polynomial): boolean {
    const { max } = this.range(start);
    if (max < this.range(elements).min) return true;
    return this.guards.some(({ predicate, left, right }) => {
      if (!isWord(left)) return false;
      const [low, high] = [this.read(left), this.read(right)];
      const differ = predicate === 'ne' || predicate.endsWith('t');
      if (start.size === 0 && differ && sameWord(P.subtract(high, low), elements)) return true;
      const below = predicate === 'ult' || (predicate === 'slt' && this.range(low).max < WORD / 2n);
      return below && sameWord(high, elements) && (start.size === 0 || sameWord(low, start));
    });
  }

  /** A loop that tests `<` at its bottom makes `elements > start + lanes ? trips : 1` trips. */
  private tripsIfSeveral(
    trips: Value,
    start: P.Polynomial,
    elements: P.Polynomial,
    lanes: bigint,
  ): Value | undefined {
    const choice = this.arithmetic.definitionOf(trips);
    const first = P.asConstant(start);
    if (choice?.opcode !== 'select' || first === undefined || first < 0n) return undefined;
    const [condition, several, one] = choice.operands;
    const test = this.arithmetic.definitionOf(condition);
    if (test?.opcode !== 'icmp' || P.asConstant(this.read(one)) !== 1n) return undefined;
    const written = { predicate: test.predicate, left: test.operands[0], right: test.operands[1] };
    const { predicate, left, right } = test.predicate.endsWith('gt') ? swapped(written) : written;
    if (left.kind !== 'int' || !isWord(left)) return undefined;
    // The test may have the same amount taken off both sides, where that cannot wrap.
    const taken = first + lanes - left.value;
    const isFaithful =
      predicate === 'ult'
        ? taken === 0n
        : predicate === 'slt' && left.value >= 0n && taken >= 0n && this.range(elements).max < WORD / 2n;
    return isFaithful && sameWord(P.add(this.read(right), P.constant(taken)), elements) ? several : undefined;
  }
}
