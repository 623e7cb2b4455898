/**
 * Finds the reductions: values such as a sum, into which each iteration folds terms that do not depend on it.
 *
 * The body is read from the phi onwards, and each value on the way is described as "the phi with these terms folded
 * in". If anything else reads such a value, it needs the result so far, which lanes do not have: that is a recurrence.
 */
import type { Instruction, IntPredicate, Phi } from '../../ir/instructions';
import { intrinsicOf } from '../../ir/intrinsics';
import { SWAPPED, isSignedPredicate } from '../../ir/predicates';
import { type Type, sameType } from '../../ir/types';
import { type Value, valueKey } from '../../ir/values';

export type Extremum = 'smin' | 'smax' | 'umin' | 'umax';
export type Fold = 'add' | 'mul' | 'and' | 'or' | 'xor' | 'fadd' | 'fmul' | Extremum;

export interface Term {
  /** The instruction that folds it in. */
  readonly link: Instruction;
  readonly value: Value;
  /** In a `fmuladd`, what the value is multiplied by. */
  readonly factor?: Value;
  readonly subtracted: boolean;
  /** It counts only where each of these has the stated truth. */
  readonly conditions: readonly { readonly value: Value; readonly holds: boolean }[];
}

export interface Reduction {
  readonly phi: Phi;
  readonly fold: Fold;
  readonly terms: readonly Term[];
  /** The value that goes round the back edge. */
  readonly result: Instruction;
}

interface Partial {
  readonly fold?: Fold;
  readonly terms: readonly Term[];
  /** How it was widened, while it is wider than the phi. C adds to a `short` as an `int`. */
  readonly extension?: 'sext' | 'zext';
}

const MAX_TERMS = 64;

/** The folds that lanes can do, by opcode or intrinsic. */
// prettier-ignore
export const FOLDS: ReadonlyMap<string, Fold> = new Map<string, Fold>([
  ['add', 'add'], ['sub', 'add'], ['mul', 'mul'], ['and', 'and'], ['or', 'or'], ['xor', 'xor'],
  ['fadd', 'fadd'], ['fsub', 'fadd'], ['fmuladd', 'fadd'],
]);

export const isExtremum = (name: string | undefined): name is Extremum => /^[su](min|max)$/.test(name ?? '');

const widthOf = (type: Type): number => (type.kind === 'int' ? type.bits : 0);

class Chain {
  readonly partials = new Map<string, Partial>();
  /** Comparisons with a partial result, which only a minimum or a maximum may read. */
  private readonly tests = new Set<string>();

  constructor(
    private readonly phi: Phi,
    private readonly definitionOf: (value: Value) => Instruction | undefined,
    private readonly folds: typeof FOLDS,
  ) {
    this.partials.set(phi.id, { terms: [] });
  }

  readonly reads = (value: Value): boolean =>
    value.kind === 'local' && (this.partials.has(value.id) || this.tests.has(value.id));

  partialOf(value: Value): Partial | undefined {
    return value.kind === 'local' ? this.partials.get(value.id) : undefined;
  }

  /** Whether an instruction that reads the chain can be part of it. */
  accepts(instruction: Instruction): boolean {
    if (instruction.opcode === 'icmp') return Boolean(this.tests.add(instruction.id));
    const partial = this.follow(instruction);
    if (partial) this.partials.set(instruction.id, partial);
    return partial !== undefined && partial.terms.length <= MAX_TERMS;
  }

  private follow(link: Instruction): Partial | undefined {
    const { opcode, operands, type } = link;
    const name = intrinsicOf(link) ?? opcode;
    const first = this.partialOf(operands[0]);
    if (opcode === 'sext' || opcode === 'zext')
      return first && !first.extension ? { ...first, extension: opcode } : undefined;
    if (opcode === 'trunc')
      return first && sameType(type, this.phi.type) ? { ...first, extension: undefined } : undefined;
    if (opcode === 'select') return this.reads(operands[0]) ? this.chosenExtremum(link) : this.merged(link);
    if (isExtremum(name)) return this.extremum(link, name, operands[0], operands[1]);
    const fold = this.folds.get(name);
    const at = operands.findIndex(this.reads);
    const [value, factor] = operands.toSpliced(at, 1);
    const subtracted = name.endsWith('sub');
    if (!fold || (subtracted && at !== 0) || (factor && (at !== 2 || this.reads(factor)))) return undefined;
    return this.extended(operands[at], fold, { link, value, factor, subtracted, conditions: [] });
  }

  private extended(before: Value, fold: Fold, term: Term): Partial | undefined {
    const partial = this.partialOf(before);
    if (!partial || this.reads(term.value) || (partial.fold ?? fold) !== fold) return undefined;
    return { ...partial, fold, terms: [...partial.terms, term] };
  }

  /** Where branches rejoin, the terms that only one side has count under that side's condition. */
  private merged({ operands: [value, ...sides] }: Instruction): Partial | undefined {
    const [a, b] = sides.map((side) => this.partialOf(side));
    if (!a || !b || a.extension !== b.extension || (a.fold && b.fold && a.fold !== b.fold)) return undefined;
    let shared = 0;
    while (shared < a.terms.length && a.terms[shared] === b.terms[shared]) shared++;
    const own = ({ terms }: Partial, holds: boolean): Term[] =>
      terms.slice(shared).map((term) => ({ ...term, conditions: [{ value, holds }, ...term.conditions] }));
    const terms = [...a.terms.slice(0, shared), ...own(a, true), ...own(b, false)];
    return { ...a, fold: a.fold ?? b.fold, terms };
  }

  private unextended(value: Value): Value {
    const cast = this.definitionOf(value);
    const isWidened =
      (cast?.opcode === 'sext' || cast?.opcode === 'zext') && !sameType(value.type, this.phi.type);
    return isWidened ? cast.operands[0] : value;
  }

  /** `x > m ? x : m`, in any of its spellings. */
  private chosenExtremum(link: Instruction): Partial | undefined {
    const test = this.definitionOf(link.operands[0]);
    if (test?.opcode !== 'icmp' || test.predicate === 'eq' || test.predicate === 'ne') return undefined;
    const key = (value: Value): string =>
      valueKey(sameType(value.type, link.type) ? value : this.unextended(value));
    const [left, right] = test.operands;
    const chosen = link.operands.slice(1).map(valueKey).join();
    const predicate: IntPredicate | undefined =
      chosen === [left, right].map(key).join()
        ? test.predicate
        : chosen === [right, left].map(key).join()
          ? SWAPPED[test.predicate]
          : undefined;
    if (!predicate) return undefined;
    const fold =
      `${isSignedPredicate(predicate) ? 's' : 'u'}${predicate[1] === 'l' ? 'min' : 'max'}` as const;
    const partial = this.extremum(link, fold, left, right);
    return partial && sameType(link.type, this.phi.type) ? { ...partial, extension: undefined } : partial;
  }

  private extremum(link: Instruction, fold: Extremum, left: Value, right: Value): Partial | undefined {
    const [before, other] = this.reads(left) ? [left, right] : [right, left];
    const extension = this.partialOf(before)?.extension;
    // Unlike a sum, a comparison sees the high bits, so both sides must have been widened alike.
    const value = extension ? this.unextended(other) : other;
    if (
      extension &&
      (this.definitionOf(other)?.opcode !== extension || widthOf(value.type) !== widthOf(this.phi.type))
    )
      return undefined;
    const narrow = extension === 'zext' ? (fold.endsWith('min') ? 'umin' : 'umax') : fold;
    return this.extended(before, narrow, { link, value, subtracted: false, conditions: [] });
  }
}

/** The reduction that the phi carries, or else the instruction that needs its value as it goes. */
export function reductionAt(
  phi: Phi,
  next: Value,
  body: readonly Instruction[],
  guards: ReadonlyMap<string, Value>,
  definitionOf: (value: Value) => Instruction | undefined,
  folds = FOLDS,
): Reduction | { readonly culprit: Instruction } {
  const chain = new Chain(phi, definitionOf, folds);
  const readsChain = ({ id, operands }: Instruction): boolean => {
    const guard = guards.get(id);
    return operands.some(chain.reads) || (guard !== undefined && chain.reads(guard));
  };
  const culprit =
    body.find((each) => each.opcode !== 'phi' && readsChain(each) && !chain.accepts(each)) ??
    body.find((each) => each.opcode === 'phi' && each !== phi && readsChain(each));
  const [partial, result] = [chain.partialOf(next), definitionOf(next)];
  if (culprit || !partial?.fold || !result) return { culprit: culprit ?? result ?? phi };
  return { phi, fold: partial.fold, terms: partial.terms, result };
}
