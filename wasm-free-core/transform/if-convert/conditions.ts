/** Under which condition control takes each way through an acyclic loop body. */
import type { SimpleLoop } from '../../analysis/loops';
import type { Builder } from '../../ir/builder';
import { type Cfg, successorsOf } from '../../ir/cfg';
import { terminatorOf } from '../../ir/module';
import { I1 } from '../../ir/types';
import { type Value, intConstant } from '../../ir/values';

/** A value or its opposite. Negation is put off, since a select can swap its arms for nothing. */
export interface Condition {
  readonly value: Value;
  readonly negated: boolean;
}

const [TRUE, FALSE] = [intConstant(I1, 1), intConstant(I1, 0)];
const ALWAYS: Condition = { value: TRUE, negated: false };

export const isAlways = (condition: Condition): boolean => condition === ALWAYS;

/** Exits are left out of account: an iteration that leaves runs nothing after its exit. */
export class Conditions {
  private readonly known = new Map<string, Condition>();
  private readonly opposites = new Map<Value, Value>();
  /** For each block, the first later block that every way onwards passes through. */
  private readonly rejoins = new Map<string, string>();

  constructor(
    private readonly cfg: Cfg,
    private readonly loop: SimpleLoop,
    private readonly builder: Builder,
  ) {
    const position = new Map(loop.blocks.map(({ label }, index) => [label, index]));
    const meet = (a: string, b: string): string => {
      while (a !== b) {
        if ((position.get(a) ?? 0) < (position.get(b) ?? 0)) a = this.rejoins.get(a) ?? b;
        else b = this.rejoins.get(b) ?? a;
      }
      return a;
    };
    for (const { label } of loop.blocks.toReversed())
      if (label !== loop.latch.label) this.rejoins.set(label, this.onwardsFrom(label).reduce(meet));
  }

  /** The condition for reaching a block, given that `from`, which dominates it, was reached. */
  ofBlock(label: string, from = this.loop.header.label): Condition {
    let block = label;
    // A block that rejoins all the ways from its dominator runs exactly when that does.
    for (
      let above;
      block !== from && (above = this.cfg.immediateDominator(block)) && this.alwaysLeadsTo(above, block);
    )
      block = above;
    if (block === from) return ALWAYS;
    const key = JSON.stringify([from, block]);
    const condition =
      this.known.get(key) ??
      this.cfg
        .predecessors(block)
        .map((source) => this.ofEdge(source, block, from))
        .reduce((a, b) => this.either(a, b));
    this.known.set(key, condition);
    return condition;
  }

  ofEdge(source: string, target: string, from = this.loop.header.label): Condition {
    const {
      operands: [value],
      targets,
    } = terminatorOf(this.cfg.block(source));
    const isDecided = this.loop.labels.has(target) && this.onwardsFrom(source).length === 1;
    return isDecided
      ? this.ofBlock(source, from)
      : this.both(this.ofBlock(source, from), { value, negated: targets[0] !== target });
  }

  valueOf({ value, negated }: Condition): Value {
    if (!negated) return value;
    const opposite = this.builder.binary('not', 'xor', value, TRUE);
    this.opposites.set(value, opposite);
    return opposite;
  }

  /** Prefers the opposite of a test where a guard needs that anyway, so that only one of the two is computed. */
  choose(name: string, { value, negated }: Condition, ifTrue: Value, ifFalse: Value): Value {
    const opposite = this.opposites.get(value);
    const arms = negated === (opposite !== undefined) ? [ifTrue, ifFalse] : [ifFalse, ifTrue];
    return this.builder.select(name, opposite ?? value, arms[0], arms[1]);
  }

  private onwardsFrom(label: string): string[] {
    return [...new Set(successorsOf(this.cfg.block(label)))].filter((target) => this.loop.labels.has(target));
  }

  private alwaysLeadsTo(above: string, below: string): boolean {
    let block: string | undefined = above;
    while (block !== undefined && block !== below) block = this.rejoins.get(block);
    return block === below;
  }

  /** A select rather than an `and`: where `a` is false, `b` was computed from nonsense and may be poison. */
  private both(a: Condition, b: Condition): Condition {
    if (isAlways(a)) return b;
    return { value: this.choose('both', a, b.value, b.negated ? TRUE : FALSE), negated: b.negated };
  }

  private either(a: Condition, b: Condition): Condition {
    return isAlways(a) || isAlways(b)
      ? ALWAYS
      : { value: this.choose('either', a, b.negated ? FALSE : TRUE, b.value), negated: b.negated };
  }
}
