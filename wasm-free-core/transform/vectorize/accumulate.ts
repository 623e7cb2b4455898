/**
 * Reductions in the vector loop. A sum, a minimum or a maximum stays a scalar, into which each iteration folds its
 * active lanes: Helium does that in one instruction. Any other keeps a result in each lane until after the loop.
 */
import type { Builder } from '../../ir/builder';
import { incomingValue } from '../../ir/instructions';
import { intrinsicCallee } from '../../ir/intrinsics';
import { type IntType, intType, laneType } from '../../ir/types';
import { type Value, intConstant } from '../../ir/values';
import type { Lanes } from './lanes';
import type { Plan } from './legality';
import { bitsIn } from './narrowing';
import { type Extremum, type Fold, type Reduction, type Term, isExtremum } from './reductions';
import type { Skeleton } from './skeleton';

/** What leaves a result as it is. */
function neutral(fold: Fold, type: IntType): Value {
  const half = 1n << BigInt(type.bits - 1);
  const values: Partial<Record<Fold, bigint>> = {
    mul: 1n,
    and: -1n,
    umin: -1n,
    smin: half - 1n,
    smax: -half,
  };
  return intConstant(type, values[fold] ?? 0n);
}

const across = (builder: Builder, name: string, fold: Fold, vector: Value): Value =>
  builder.intrinsic(name, `vector.reduce.${fold}`, laneType(vector.type), [vector], 'none');

export class Accumulator {
  private readonly inside: Builder;
  private readonly name: string;

  constructor(
    private readonly reduction: Reduction,
    private readonly plan: Plan,
    private readonly skeleton: Skeleton,
    private readonly lanes: Lanes,
  ) {
    this.inside = skeleton.inside;
    this.name = reduction.phi.id;
  }

  /** Returns the result as the code after the loop has it, to which `after` adds. */
  build(after: Builder): Value {
    const { phi, fold, terms } = this.reduction;
    const { lanes, name } = this;
    const type = intType(bitsIn(phi.type));
    const first = incomingValue(phi, this.plan.facts.loop.preheader.label);
    const accumulate = (start: Value, foldIn: (sofar: Value, term: Term) => Value): Value => {
      let last = this.skeleton.carry(phi, start, () => last);
      for (const term of terms) {
        this.inside.span = term.link.span;
        last = foldIn(last, term);
      }
      return last;
    };
    if (fold === 'fadd') return accumulate(first, (sum, term) => this.floatSum(sum, term));
    if (fold === 'add') return accumulate(first, (sum, term) => this.sum(sum, term, type));
    if (isExtremum(fold)) return accumulate(first, (best, term) => this.extremum(best, term, fold, type));
    const partial = accumulate(lanes.of(neutral(fold, type)), (sofar, { value, conditions }) => {
      const next = this.inside.binary(
        `${name}.all`,
        fold,
        sofar,
        lanes.resize(name, lanes.of(value), type, false),
      );
      return this.inside.select(`${name}.next`, lanes.activeWhere(conditions), next, sofar);
    });
    after.span = this.reduction.result.span;
    return after.binary(`${name}.final`, fold, first, across(after, `${name}.across`, fold, partial));
  }

  private activeOr(term: Term, vector: Value, otherwise: Value): Value {
    const { inside, lanes, name } = this;
    return inside.select(
      `${name}.terms`,
      lanes.activeWhere(term.conditions),
      vector,
      lanes.splat(inside, name, otherwise),
    );
  }

  private sum(sum: Value, term: Term, type: IntType): Value {
    const { inside, lanes, name } = this;
    const { signed, products } = this.plan.narrowing;
    const whole = (value: Value): Value =>
      lanes.resize(`${name}.wide`, lanes.of(value), type, signed.get(term.link.id) === true);
    const [left, right] = products.get(term.link.id)?.operands.map(whole) ?? [];
    const vector = left ? inside.binary(`${name}.product`, 'mul', left, right) : whole(term.value);
    const total = across(inside, `${name}.across`, 'add', this.activeOr(term, vector, neutral('add', type)));
    return inside.binary(`${name}.next`, term.subtracted ? 'sub' : 'add', sum, total);
  }

  private extremum(best: Value, term: Term, fold: Extremum, type: IntType): Value {
    const { inside, lanes, name } = this;
    const vector = lanes.of(term.value);
    const signed = this.plan.narrowing.signed.get(term.link.id);
    const inLanes = signed === false ? (fold.endsWith('min') ? 'umin' : 'umax') : fold;
    const candidates = this.activeOr(term, vector, neutral(inLanes, intType(bitsIn(laneType(vector.type)))));
    const found = inside.resize(
      `${name}.wide`,
      across(inside, `${name}.across`, inLanes, candidates),
      type,
      signed === true,
    );
    return inside.intrinsic(`${name}.next`, fold, type, [best, found], 'none');
  }

  private floatSum(sum: Value, term: Term): Value {
    const { inside, lanes, name } = this;
    const { type } = sum;
    let vector = lanes.of(term.value);
    if (term.factor) vector = inside.binary(`${name}.product`, 'fmul', vector, lanes.of(term.factor));
    if (term.subtracted)
      vector = inside.compute(`${name}.negated`, { opcode: 'fneg', type: vector.type, operands: [vector] });
    return inside.emit(`${name}.next`, {
      opcode: 'call',
      callee: intrinsicCallee('vector.reduce.fadd', vector.type),
      type,
      flags: ['reassoc'],
      operands: [sum, this.activeOr(term, vector, { kind: 'float', type, value: -0 })],
      effects: 'none',
    });
  }
}
