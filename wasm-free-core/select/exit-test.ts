import { asConstant } from '../analysis/polynomial';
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
  const { start, next, name } = variable;
  const length = before.binary('length', 'mul', buildTrips(before, tripCount, type), intConstant(type, step));
  const end = start.type.kind === 'pointer' ? before.offset('end', start, length) : length;

  const oldBranch = terminatorOf(loop.header);
  const inside = Builder.beforeTerminator(names, loop.header);
  inside.span = facts.induction.arithmetic.definitionOf(oldBranch.operands[0])?.span;
  const staysIfTrue = oldBranch.targets[0] === loop.header.label;
  const test = inside.compare(staysIfTrue ? 'more' : 'done', staysIfTrue ? 'ne' : 'eq', next, end);
  if (test.kind === 'local') captions.set(test.id, `${name} ${staysIfTrue ? '!=' : '=='} end`);
  setTerminator(loop.header, { ...oldBranch, operands: [test] });
  return true;
}
