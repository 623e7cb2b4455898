/**
 * The accumulators that can be split. If nothing in the loop reads the result so far, the terms can be dealt out to
 * several partial results, which then wait only for themselves, and are combined on the way out of the loop.
 */
import type { LoopFacts } from '../../analysis/loop-facts';
import { bodyOf } from '../../analysis/loops';
import type { Builder } from '../../ir/builder';
import { usersIn } from '../../ir/edit';
import { type Instruction, type Phi, incomingValue, isPhi } from '../../ir/instructions';
import { phisOf } from '../../ir/module';
import { type Type, laneType } from '../../ir/types';
import { type Local, type Value, intConstant, isLocal, local, valueKey } from '../../ir/values';
import { FOLDS, type Fold, isExtremum, reductionAt } from '../vectorize/reductions';

export interface Accumulator {
  readonly phi: Phi;
  readonly fold: Fold;
  /** What goes round the back edge. */
  readonly result: Local;
  /** The ids of the phi and of all that the loop computes from it. */
  readonly chain: ReadonlySet<string>;
}

/** Floats have signs, so their minimum and maximum go by the signed names. */
const ALL_FOLDS = new Map<string, Fold>([
  ...FOLDS,
  ['fmul', 'fmul'],
  ['minnum', 'smin'],
  ['maxnum', 'smax'],
  ['vector.reduce.fadd', 'fadd'],
]);

export const isFloat = ({ phi }: Accumulator): boolean => laneType(phi.type).kind === 'float';

/** What a float accumulator may do differently once it is split. */
export const differenceIn = ({ fold }: Accumulator): string =>
  isExtremum(fold) ? 'may give 0 for -0, or the reverse' : 'may round differently';

/** `x > m ? x : m` on floats. It passes over a NaN in `x`, as `m > x ? m : x` does not. */
function floatExtremum(
  phi: Phi,
  next: Value,
  [test, choice, ...others]: readonly Instruction[],
): Fold | undefined {
  if (test?.opcode !== 'fcmp' || choice?.opcode !== 'select' || others.length > 0) return undefined;
  const [condition, term, otherwise] = choice.operands;
  const at = test.operands.findIndex((operand) => valueKey(operand) === valueKey(term));
  const [, direction] = /^o([gl])[te]$/.exec(test.predicate) ?? [];
  const chooses = isLocal(next, choice.id) && isLocal(condition, test.id) && isLocal(otherwise, phi.id);
  if (!chooses || !direction || at < 0 || isLocal(term, phi.id)) return undefined;
  return (direction === 'g') === (at === 0) ? 'smax' : 'smin';
}

/** `readAfter` has the values that are read after the loop. */
export function accumulatorsIn(
  { loop, induction }: LoopFacts,
  readAfter: ReadonlyMap<string, Instruction>,
): Accumulator[] {
  const body = bodyOf(loop);
  const users = usersIn(body);
  const position = new Map(body.map((each, index) => [each, index]));
  return phisOf(loop.header).flatMap((phi) => {
    const next = incomingValue(phi, loop.latch.label);
    if (next.kind !== 'local' || induction.affine(local(phi))) return [];
    const members = new Set<Instruction>([phi]);
    for (const { id } of members)
      for (const user of users.get(id) ?? []) {
        if (isPhi(user) && user !== phi) return [];
        members.add(user);
      }
    const links = [...members].sort((a, b) => (position.get(a) ?? 0) - (position.get(b) ?? 0)).slice(1);
    if (links.some(({ id }) => id !== next.id && readAfter.has(id))) return [];
    const definitionOf = (value: Value): Instruction | undefined => induction.arithmetic.definitionOf(value);
    const found = reductionAt(phi, next, links, new Map(), definitionOf, ALL_FOLDS);
    const fold = 'fold' in found ? found.fold : floatExtremum(phi, next, links);
    return fold ? { phi, fold, result: next, chain: new Set([...members].map(({ id }) => id)) } : [];
  });
}

function constantOf(type: Type, value: number): Value {
  if (type.kind === 'vector')
    return {
      kind: 'aggregate',
      type,
      elements: new Array<Value>(type.lanes).fill(constantOf(type.element, value)),
    };
  return type.kind === 'int' ? intConstant(type, value) : { kind: 'float', type, value };
}

const NEUTRAL: Partial<Record<Fold, number>> = { add: 0, xor: 0, mul: 1, fadd: -0, fmul: 1 };

/** What each partial result but the first starts as. Where a term may count twice, `start` itself will do. */
export function emptyPart({ fold }: Accumulator, start: Value): Value {
  const neutral = NEUTRAL[fold];
  return neutral === undefined ? start : constantOf(start.type, neutral);
}

/** A partial result may overflow, or be negative, where the whole never did. */
export const withoutPromises = (link: Instruction): Instruction => ({
  ...link,
  flags: link.flags.filter((flag) => !['nsw', 'nuw', 'disjoint', 'nneg', 'samesign'].includes(flag)),
});

/** In pairs, so that the depth is logarithmic. */
export function combine(builder: Builder, accumulator: Accumulator, parts: readonly Value[]): Value {
  if (parts.length === 1) return parts[0];
  const { phi, fold } = accumulator;
  const half = Math.ceil(parts.length / 2);
  const [left, right] = [parts.slice(0, half), parts.slice(half)].map((some) =>
    combine(builder, accumulator, some),
  );
  const name = `${phi.id}.all`;
  if (!isExtremum(fold)) return builder.binary(name, fold, left, right);
  return builder.intrinsic(
    name,
    isFloat(accumulator) ? `${fold.slice(1)}num` : fold,
    phi.type,
    [left, right],
    'none',
  );
}
