import { bodyOf } from '../analysis/loops';
import { accessOf } from '../ir/access';
import { isPhi } from '../ir/instructions';
import { mapOperands } from '../ir/edit';
import { type Value, local } from '../ir/values';
import { buildAddress, buildInteger, buildTrips, indexType } from '../transform/materialize';
import * as P from '../analysis/polynomial';
import type { BodyRewrite } from './body-rewrite';

/**
 * An induction variable that is used after the loop has a last value that is known before it. Working that out in the
 * preheader often leaves the variable dead, and saves its step.
 */
export function precomputeExitValues({ facts, before }: BodyRewrite): void {
  const { fn, loop, induction, tripCount, layout } = facts;
  const body = bodyOf(loop);
  // A loop with nothing but induction variables would be left with nothing to schedule.
  const doesWork = body.some((each) => accessOf(each) ?? (isPhi(each) && !induction.affine(local(each))));
  if (!tripCount || !doesWork || loop.exits.length > 1) return;
  const lastValue = (value: Value): Value => {
    const affine = induction.isInvariant(value) ? undefined : induction.affine(value);
    const { type } = value;
    if (!affine || (type.kind !== 'int' && !P.splitAddress(affine.start))) return value;
    const trips = buildTrips(before, tripCount, type.kind === 'int' ? type : indexType(layout));
    const backEdges = P.subtract(
      trips.kind === 'int' ? P.constant(trips.value) : P.variable(trips, true),
      P.constant(1n),
    );
    const last = P.add(affine.start, P.multiply(affine.step, backEdges));
    return type.kind === 'int'
      ? buildInteger(before, 'last', last, type)
      : buildAddress(before, 'last', last, layout);
  };
  // The preheader gains instructions meanwhile, and cannot use the loop's values anyway.
  for (const block of fn.blocks.filter((each) => each !== loop.preheader && !loop.labels.has(each.label)))
    block.instructions = block.instructions.map((instruction) => mapOperands(instruction, lastValue));
}
