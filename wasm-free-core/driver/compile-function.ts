/** One function, from the IR that was read to its pipelined loops. They are not yet verified. */
import { innermostHeaders } from '../analysis/loops';
import { Declined } from '../diagnostics';
import type { Func, Module } from '../ir/module';
import type { LoopPlace } from '../results';
import type { PassContext } from '../transform/pass';
import { placeOf } from './loop-place';
import { pipelineLoop } from './pipeline-loop';
import { type PreparedLoop, prepareLoop } from './prepare-loop';
import { type Undone, runPasses } from './run-passes';
import type { Session } from './session';

const placesIn = (fn: Func): LoopPlace[] =>
  innermostHeaders(fn).map(({ label, span }) => placeOf(fn.name, label, span));

/** A loop that is declined is left as it stands, and the others go on. */
export function pipelineLoops(
  session: Session,
  module: Module,
  start: Func,
  places: readonly LoopPlace[],
  prepare: (place: LoopPlace, fn: Func) => PreparedLoop,
): Func {
  return places.reduce((fn, place) => {
    try {
      const pipelined = pipelineLoop(session, place, prepare(place, fn), module);
      session.loops.push(pipelined.loop);
      return pipelined.fn;
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      const { message: reason, kind: cause, span: culprit } = error;
      session.loops.push({ ...place, status: 'declined', reason, cause, culprit });
      return fn;
    }
  }, start);
}

export function compileFunction(
  session: Session,
  original: Func,
  context: PassContext,
  undone: Undone,
): Func {
  const { fn, lanes, broken } = runPasses(session, original, context, undone);
  if (context.options.passes) return fn;
  if (broken) {
    const { pass, before, flaw } = broken;
    const reason = `${pass} was told to break a rule, and left IR that is not valid: ${flaw.message}`;
    for (const place of placesIn(before))
      session.loops.push({ ...place, status: 'declined', reason, cause: 'mistake', culprit: flaw.span });
    return fn;
  }
  return pipelineLoops(session, context.module, fn, placesIn(fn), (place, current) => ({
    ...prepareLoop(session, place, current, context),
    lanes: lanes.get(place.header),
  }));
}
