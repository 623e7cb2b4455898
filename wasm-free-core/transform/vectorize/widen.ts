/** Carries a plan out: the loop's one block gets a vector body, and the code after it gets its results. */
import type { LoopFacts } from '../../analysis/loop-facts';
import * as P from '../../analysis/polynomial';
import { Builder } from '../../ir/builder';
import { buildCfg } from '../../ir/cfg';
import { followed, removeDeadCode, replaceUses } from '../../ir/edit';
import { type Instruction, type Phi, isPhi } from '../../ir/instructions';
import { type Func, phisOf } from '../../ir/module';
import { Names } from '../../ir/names';
import { type Value, local } from '../../ir/values';
import { buildAddress, buildInteger } from '../materialize';
import { Accumulator } from './accumulate';
import { Lanes } from './lanes';
import type { Plan } from './legality';
import { Skeleton } from './skeleton';

/** The induction that counts up in ones, if there is one. */
export const counterOf = ({ loop, induction }: LoopFacts): Phi | undefined =>
  phisOf(loop.header).find((phi) => {
    const path = phi.type.kind === 'int' ? induction.affine(local(phi)) : undefined;
    return path && P.asConstant(path.step) === 1n && !P.termsOf(path.start).some(P.isPointerTerm);
  });

/** The plan's facts are about a copy of `fn`, which stays as it was. */
export function widen(fn: Func, plan: Plan): void {
  const { loop, layout } = plan.facts;
  const cfg = buildCfg(fn);
  const [preheader, header, exit] = [loop.preheader.label, loop.header.label, loop.exits[0].to].map(
    cfg.block,
  );
  const names = new Names(fn);
  const skeleton = new Skeleton(plan, names, preheader, counterOf(plan.facts));
  const lanes = new Lanes(plan, skeleton);
  for (const instruction of plan.work) lanes.widen(instruction);

  const closing: Instruction[] = [];
  const after = Builder.appendingTo(names, closing);
  const results = new Map<string, Value>();
  for (const reduction of plan.reductions)
    results.set(reduction.result.id, new Accumulator(reduction, plan, skeleton, lanes).build(after));
  const backEdges = P.subtract(P.variable(skeleton.elements, false), P.constant(1n));
  for (const [{ id, type, span }, { start, step }] of plan.lastValues) {
    const last = P.add(start, P.multiply(step, backEdges));
    after.span = span;
    results.set(
      id,
      type.kind === 'int'
        ? buildInteger(after, `${id}.last`, last, type)
        : buildAddress(after, `${id}.last`, last, layout),
    );
  }
  header.instructions = skeleton.finish();

  // The exit has no other predecessor, so its phis are only other names for the results.
  for (const { id, operands } of phisOf(exit)) results.set(id, operands[0]);
  exit.instructions = exit.instructions.filter((each) => !isPhi(each));
  const outside = fn.blocks.filter((block) => block !== header);
  replaceUses(outside, followed(results));
  exit.instructions.unshift(...closing);
  removeDeadCode(fn);
}
