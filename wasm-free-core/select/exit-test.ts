import { asConstant, magnitude } from '../analysis/polynomial';
import { Builder } from '../ir/builder';
import { setTerminator } from '../ir/edit';
import { terminatorOf } from '../ir/module';
import { intConstant } from '../ir/values';
import { buildTrips, indexType } from '../transform/materialize';
import type { BodyRewrite } from './body-rewrite';
import type { SteppedVariable } from './strength-reduce';

/**
 * Ends the loop when a pointer that it steps anyway reaches its last value. The old counter is then often dead,
 * and its add with it. Returns whether it changed the test.
 */
export function replaceExitTest(
  { facts, names, before, captions }: BodyRewrite,
  variables: readonly SteppedVariable[],
): boolean {
  const { loop, tripCount, counter, layout } = facts;
  const variable = variables.find(({ step, neverRepeats }) => neverRepeats && asConstant(step));
  const step = variable && asConstant(variable.step);
  if (counter || !tripCount || !step) return false;
  const type = indexType(layout);
  // A side exit may end the loop long before its count, and a pointer could then wrap on its way to that.
  if (loop.exits.length > 1 && tripCount.most * magnitude(step) > 1n << BigInt(type.bits)) return false;
  const { start, next, name } = variable;
  const length = before.binary('length', 'mul', buildTrips(before, tripCount, type), intConstant(type, step));
  const end = start.type.kind === 'pointer' ? before.offset('end', start, length) : length;

  const oldBranch = terminatorOf(loop.latch);
  const inside = Builder.beforeTerminator(names, loop.latch);
  inside.span = facts.induction.arithmetic.definitionOf(oldBranch.operands[0])?.span;
  const staysIfTrue = oldBranch.targets[0] === loop.header.label;
  const test = inside.compare(staysIfTrue ? 'more' : 'done', staysIfTrue ? 'ne' : 'eq', next, end);
  if (test.kind === 'local') captions.set(test.id, `${name} ${staysIfTrue ? '!=' : '=='} end`);
  setTerminator(loop.latch, { ...oldBranch, operands: [test] });
  return true;
}
