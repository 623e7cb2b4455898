/** What a pass does for a loop, measured by compiling its function with the pass's switch the other way. */
import type { Func } from '../ir/module';
import type { LoopAnalysis, LoopFigures, PassEffect, PassRecord } from '../results';
import { IR_PASSES } from '../transform/ir-passes';
import type { PassContext } from '../transform/pass';
import { bestAttempt } from './attempts';
import { Session } from './session';

const figuresOf = (loop: LoopAnalysis): LoopFigures =>
  loop.status === 'declined'
    ? { declined: loop.reason }
    : { ii: loop.schedule.ii, stages: loop.stages, operations: loop.problem.ops.length, lanes: loop.lanes };

export function passEffect(
  { input, language, loops }: Session,
  original: Func,
  context: PassContext,
  { name, off }: PassRecord,
  loopId: string,
  compile: (...given: Parameters<typeof bestAttempt>) => { readonly session: Session } = bestAttempt,
): PassEffect | undefined {
  const siblings = loops.filter((loop) => loop.function === original.name);
  const position = siblings.findIndex(({ id }) => id === loopId);
  if (position < 0 || !IR_PASSES.some((pass) => pass.name === name)) return undefined;
  const others = (context.options.without ?? []).filter((each) => each !== name);
  const options = { ...context.options, without: off ? others : [...others, name] };
  const fresh = new Session({ ...input, schedules: undefined }, language, () => 0);
  const found = compile(fresh, original, { ...context, options }).session.loops;
  // Rotation gives a loop another header, but keeps its place among the loops.
  const other =
    found.find(({ id }) => id === loopId) ?? (found.length === siblings.length ? found[position] : undefined);
  if (!other) return undefined;
  const [now, otherwise] = [figuresOf(siblings[position]), figuresOf(other)];
  return off ? { with: otherwise, without: now } : { with: now, without: otherwise };
}
