/**
 * The greatest value that a polynomial can have on entry to a loop. Plain intervals lose too much on the remainder loop
 * that follows a vectorised one: it runs from `phi(0, n & ~7)` to n, which is at most 7 trips on either edge.
 */
import type { Cfg } from '../ir/cfg';
import { type Phi, incomingValue, isPhi } from '../ir/instructions';
import { type Value, valueKey } from '../ir/values';
import type { Arithmetic } from './arithmetic';
import { type Comparison, guardsOf, guardsOnEdge, rangeOf } from './guards';
import * as P from './polynomial';

const MAX_SPLITS = 3;

const soleAtom = ({ atoms }: P.Term): P.Atom | undefined => (atoms.length === 1 ? atoms[0] : undefined);

function replaced(
  polynomial: P.Polynomial,
  replace: (atom: P.Atom, coefficient: bigint) => P.Polynomial | undefined,
): P.Polynomial {
  return P.fromTerms(
    P.termsOf(polynomial).flatMap((term) => {
      const atom = soleAtom(term);
      const replacement = atom && replace(atom, term.coefficient);
      return replacement ? P.termsOf(P.scale(replacement, term.coefficient)) : term;
    }),
  );
}

/** The bits of x that a guard has found to be clear, as `(x & 12) == 0` does. */
function clearBits(arithmetic: Arithmetic, guards: readonly Comparison[], x: Value): bigint {
  return guards.reduce((bits, { predicate, left, right }) => {
    const test = arithmetic.definitionOf(left);
    if (predicate !== 'eq' || right.kind !== 'int' || right.value !== 0n || test?.opcode !== 'and')
      return bits;
    const [tested, mask] = test.operands;
    return mask.kind === 'int' && valueKey(tested) === valueKey(x) ? bits | mask.value : bits;
  }, 0n);
}

/** `x & ~7` is x less something from 0 to 7, which cancels against another x. */
function greatestWithMasks(
  arithmetic: Arithmetic,
  guards: readonly Comparison[],
  polynomial: P.Polynomial,
): bigint {
  let slack = 0n;
  const unmasked = replaced(polynomial, ({ value, signed }, coefficient) => {
    const instruction = arithmetic.definitionOf(value);
    const mask = instruction?.opcode === 'and' ? instruction.operands[1] : undefined;
    if (!instruction || mask?.kind !== 'int' || mask.value === 0n) return undefined;
    const low = (mask.value & -mask.value) - 1n;
    const kept = mask.value | low;
    const whole = arithmetic.read(instruction.operands[0], signed ? 'signed' : 'unsigned');
    const { min, max } = rangeOf(arithmetic, guards, whole);
    if (kept !== -1n && !((kept & (kept + 1n)) === 0n && min >= 0n && max <= kept)) return undefined;
    if (coefficient < 0n)
      slack -= coefficient * (low & ~clearBits(arithmetic, guards, instruction.operands[0]));
    return whole;
  });
  const [plain, cancelled] = [
    rangeOf(arithmetic, guards, polynomial).max,
    rangeOf(arithmetic, guards, unmasked).max + slack,
  ];
  return plain < cancelled ? plain : cancelled;
}

/** A block where paths meet, and whose phis the polynomial reads. A loop's header will not do: its phis change. */
function mergeBehind(
  cfg: Cfg,
  arithmetic: Arithmetic,
  polynomial: P.Polynomial,
): { label: string; phis: Map<string, Phi> } | undefined {
  const read = new Set(
    P.termsOf(polynomial)
      .map((term) => soleAtom(term))
      .map((atom) => atom && arithmetic.definitionOf(atom.value)),
  );
  if (![...read].some((each) => each && isPhi(each))) return undefined;
  for (const { label, instructions } of cfg.order.toReversed()) {
    const phis = instructions.filter(isPhi).filter((phi) => read.has(phi));
    if (phis.length > 0 && !cfg.predecessors(label).some((source) => cfg.dominates(label, source)))
      return { label, phis: new Map(phis.map((phi) => [`%${phi.id}`, phi])) };
  }
  return undefined;
}

export function greatestOnEntry(
  cfg: Cfg,
  arithmetic: Arithmetic,
  guards: readonly Comparison[],
  polynomial: P.Polynomial,
  splits = MAX_SPLITS,
): bigint {
  const whole = greatestWithMasks(arithmetic, guards, polynomial);
  const merge = splits > 0 ? mergeBehind(cfg, arithmetic, polynomial) : undefined;
  if (!merge) return whole;
  const byEdge = cfg.predecessors(merge.label).map((source) => {
    const arriving = replaced(polynomial, ({ value, signed }) => {
      const phi = merge.phis.get(valueKey(value));
      return phi && arithmetic.read(incomingValue(phi, source), signed ? 'signed' : 'unsigned');
    });
    const known = [
      ...guards,
      ...guardsOnEdge(cfg, arithmetic, source, merge.label),
      ...guardsOf(cfg, arithmetic, source),
    ];
    return greatestOnEntry(cfg, arithmetic, known, arriving, splits - 1);
  });
  const greatest = byEdge.reduce((a, b) => (a > b ? a : b));
  return greatest < whole ? greatest : whole;
}
