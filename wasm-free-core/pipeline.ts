/**
 * The passes, in order:
 *
 *   parse → the IR passes → for each innermost loop: select → graph → bounds → order → schedule → expand → verify
 *
 * A dependence graph joins at `bounds`, since it already is what `graph` would make.
 */
import { findLoops } from './analysis/loops';
import { Declined } from './diagnostics';
import type { Input } from './document/document';
import { placeOf } from './driver/loop-place';
import { pipelineLoop } from './driver/pipeline-loop';
import { type PreparedLoop, prepareGraph, prepareLoop } from './driver/prepare-loop';
import { readInput } from './driver/read-input';
import { Session } from './driver/session';
import { verifyLoops } from './driver/verify';
import { detectLanguage } from './frontend/detect';
import { buildCfg } from './ir/cfg';
import { type Func, type Module, copyFunction } from './ir/module';
import { printModule } from './ir/printer';
import type { Analysis, Compilation, LoopAnalysis, LoopPlace } from './results';
import { passesNamed } from './transform/ir-passes';
import type { PassContext } from './transform/pass';

function runIrPasses(session: Session, original: Func, context: PassContext): Func {
  return passesNamed(context.options.passes).reduce((before, pass) => {
    const after = copyFunction(before);
    const { remarks } = session.log.run(
      { name: pass.name, function: before.name },
      () => pass.run(after, context),
      (outcome) => ({ ...outcome, before, after }),
    );
    for (const { message, span, notable } of remarks)
      if (notable) session.report('note', pass.name, message, span);
    return after;
  }, original);
}

/** A loop that is declined is left as it stands, and the others go on. */
function pipelineLoops(
  session: Session,
  module: Module,
  original: Func,
  start: Func,
  places: readonly LoopPlace[],
  prepare: (place: LoopPlace, fn: Func) => PreparedLoop,
): Func {
  let fn = start;
  const loops = places.map((place): LoopAnalysis => {
    try {
      const pipelined = pipelineLoop(session, place, prepare(place, fn), module);
      fn = pipelined.fn;
      return pipelined.loop;
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      return { ...place, status: 'declined', reason: error.message, cause: error.kind, culprit: error.span };
    }
  });
  session.loops.push(...verifyLoops(session, module, original, fn, loops));
  return fn;
}

function compileFunction(session: Session, original: Func, context: PassContext): Func {
  const fn = runIrPasses(session, original, context);
  if (context.options.passes) return fn;
  const headers = new Set(
    findLoops(buildCfg(fn)).flatMap(({ header, innermost }) => (innermost ? header : [])),
  );
  const places = fn.blocks
    .filter((block) => headers.has(block))
    .map(({ label, span }) => placeOf(fn.name, label, span));
  return pipelineLoops(session, context.module, original, fn, places, (place, current) =>
    prepareLoop(session, place, current, context),
  );
}

/** `now` gives the time in milliseconds, for the passes' timings. Without it they are 0, and the result is the same every time. */
export function compile(input: Input, now: () => number = () => 0): Compilation {
  const session = new Session(input, input.language ?? detectLanguage(input.source), now);
  const program = readInput(session);
  if (!program) return session.finish();
  const { module, machine, graph } = program;
  const { options = {} } = input;
  const isChosen = ({ name }: { name: string }): boolean => (options.function ?? name) === name;

  const functions = module.functions.map((fn) => {
    if (!isChosen(fn) || (graph && options.passes)) return fn;
    if (!graph) return compileFunction(session, fn, { module, machine, options });
    return pipelineLoops(session, module, fn, fn, [placeOf(fn.name, graph.header, graph.span)], () =>
      prepareGraph(graph),
    );
  });
  for (const { name, loopHeaders, reason, span } of options.passes ? [] : module.unmodelled.filter(isChosen))
    for (const header of loopHeaders)
      session.loops.push({
        ...placeOf(name, header, span),
        status: 'declined',
        reason,
        cause: 'unmodelled',
        culprit: span,
      });
  return session.finish(printModule({ ...module, functions }));
}

export const analyze = (input: Input, now?: () => number): Analysis => compile(input, now).analysis;
