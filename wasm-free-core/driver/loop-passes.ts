/** The passes that work on one loop: from its IR to a problem, to a schedule, to a pipeline. */
import type { LoopHints } from '../analysis/loop-hints';
import { bodyOf } from '../analysis/loops';
import type { Span } from '../diagnostics';
import type { Verification } from '../execute/verdicts';
import { expand } from '../expand/expand';
import type { Describe } from '../expand/listing';
import type { ScheduledBody } from '../expand/plan';
import { PeelTrace } from '../expand/trace';
import type { GraphLoop } from '../frontend/graph';
import { accessesIn } from '../ir/access';
import type { Func, Module } from '../ir/module';
import { LIMITS } from '../limits';
import type { OperationLabel, ScheduledLoop } from '../results';
import type { Edge, Problem, Schedule } from '../schedule/problem';
import { solve } from '../schedule/solve';
import { selectBest } from '../select/choose';
import { buildGraph } from '../select/dependence-graph';
import { labelOperations } from '../select/labels';
import type { Selection } from '../select/select';
import type { PassContext } from '../transform/pass';
import { adoptSchedule } from './saved-schedule';
import type { Session } from './session';
import { labelSpeculative, markSpeculative, speculationIn } from './speculation';

export interface LoopPlace {
  readonly id: string;
  readonly function: string;
  readonly header: string;
  readonly span?: Span;
}

export const placeOf = (fn: string, header: string, span?: Span): LoopPlace => ({
  id: `${fn}/${header}`,
  function: fn,
  header,
  span,
});

/** A loop that is ready for a scheduler, whichever language it came from. */
export interface PreparedLoop {
  readonly body: Omit<ScheduledBody, 'schedule'>;
  readonly problem: Problem;
  readonly labels: readonly OperationLabel[];
  readonly describe: Describe;
  readonly sideExits: readonly number[];
  readonly counted: boolean;
  /** The control edges from side exits to loads, whether or not the target needs them. */
  readonly loadGuards: readonly Edge[];
  readonly hints?: LoopHints;
}

const subjectOf = (name: string, place: LoopPlace): { name: string; function: string; loop: string } => ({
  name,
  function: place.function,
  loop: place.id,
});

/** People paste `clang -O2` and wonder why their one loop has become two, neither of which looks like it. */
function explainVectorized(
  session: Session,
  { header, span }: LoopPlace,
  { source, hints }: Selection,
): void {
  if (!hints.vectorized) return;
  const lanes = accessesIn(bodyOf(source.loop)).reduce(
    (most, { type }) => Math.max(most, type.kind === 'vector' ? type.lanes : 1),
    1,
  );
  const message =
    lanes > 1
      ? `clang has vectorised the loop at ${header}: each access, such as a[i:${lanes}], covers ${lanes} elements. For the loop as written, with its names, compile with -fno-vectorize -fno-unroll-loops -fno-discard-value-names, or paste the C`
      : `the loop at ${header} is what clang left beside a vectorised or interleaved loop, for the elements that remain`;
  session.report('note', 'vectorized', message, span);
}

export function prepareLoop(
  session: Session,
  place: LoopPlace,
  fn: Func,
  context: PassContext,
): PreparedLoop {
  const { log } = session;
  const selection = log.run(
    subjectOf('select', place),
    () => selectBest(fn, place.header, context),
    ({ changed, stats, remarks, fn: after }) => ({ changed, stats, remarks, before: fn, after }),
  );
  const { labels, problem, loadGuards } = log.run(
    subjectOf('graph', place),
    () => {
      const labels = labelOperations(selection);
      return { labels, ...buildGraph(selection, labels, context) };
    },
    ({ problem: { ops, edges } }) => ({
      stats: {
        operations: ops.length,
        edges: edges.length,
        memoryEdges: edges.filter(({ memory }) => memory).length,
      },
    }),
  );
  explainVectorized(session, place, selection);
  const { source, sideExits, hints } = selection;
  const exact = source.tripCount?.exact;
  const operations = selection.operations.map(({ main, instructions }) => ({
    id: main.id,
    instructions: instructions.map(({ id }) => id),
  }));
  return {
    body: {
      fn: selection.fn,
      header: place.header,
      operations,
      knownTrips: exact === undefined ? undefined : Number(exact),
      leastTrips: hints.leastTrips,
    },
    problem,
    labels,
    sideExits,
    counted: source.loop.exits.length > sideExits.length,
    loadGuards,
    hints,
    describe: (value) => selection.valueNames.get(value.id) ?? selection.wording.describe(value),
  };
}

export function prepareGraph({ module, header, problem, labels, instructions }: GraphLoop): PreparedLoop {
  const operations = problem.ops.map(({ id }, index) => ({ id, instructions: instructions[index] }));
  const texts = new Map(instructions.flatMap((ids, index) => ids.map((id) => [id, labels[index].text])));
  return {
    body: { fn: module.functions[0], header, operations },
    problem,
    labels,
    sideExits: [],
    counted: true,
    loadGuards: [],
    describe: ({ id }) => texts.get(id) ?? id,
  };
}

function savedScheduleFor(session: Session, place: LoopPlace, problem: Problem): Schedule | undefined {
  const saved = session.input.schedules?.find(({ loop }) => loop === place.id);
  const adopted = saved && adoptSchedule(problem, saved);
  if (typeof adopted !== 'string') return adopted;
  session.report(
    'warning',
    'saved-schedule-dropped',
    `the saved schedule is not legal for this loop, so a new one is shown: ${adopted}`,
    place.span,
  );
  return undefined;
}

export const notVerified = (reason: string): Verification => ({
  status: 'skipped',
  reason,
  runs: 0,
  trips: [],
});

/** Returns the loop, not yet verified, and the function with the pipeline in its place. */
export function pipelineLoop(
  session: Session,
  place: LoopPlace,
  prepared: PreparedLoop,
  module: Module,
): { loop: ScheduledLoop; fn: Func } {
  const {
    log,
    input: { options = {} },
  } = session;
  const { problem, labels, describe, sideExits, counted, loadGuards, hints } = prepared;
  const saved = savedScheduleFor(session, place, problem);
  const solution = solve(problem, { ii: options.ii ?? hints?.ii, saved }, (name, pass) =>
    log.run(subjectOf(name, place), pass),
  );
  const { schedule, stages } = solution;
  const status = stages > 1 ? 'pipelined' : 'scheduled';
  const allowed = session.machine?.nonFaultingLoads ?? false;
  const speculation =
    loadGuards.length > 0 ? speculationIn(problem, schedule, loadGuards, allowed) : undefined;
  const loop = {
    ...place,
    ...solution,
    status,
    problem,
    labels: speculation ? labelSpeculative(labels, speculation) : labels,
    sideExits,
    counted,
    speculation,
    trustsPragma: hints?.independent,
    knownTrips: prepared.body.knownTrips,
  } as const;
  if (stages > LIMITS.expandedStages) {
    const reason = `the schedule has ${stages} stages, and at most ${LIMITS.expandedStages} are expanded`;
    session.report('warning', 'too-many-stages', `${reason}; the loop is left as it was`, place.span);
    return { loop: { ...loop, verification: notVerified(reason) }, fn: prepared.body.fn };
  }

  const body = {
    ...prepared.body,
    schedule,
    ...(speculation && { fn: markSpeculative(prepared.body, speculation) }),
  };
  const { fn, expansion } = log.run(
    subjectOf('expand', place),
    () => expand(body),
    ({ expansion: { moves } }) => ({ stats: { stages, moves: moves.length } }),
  );
  const textOf = (op: string): string => loop.labels[problem.ops.findIndex(({ id }) => id === op)].text;
  session.traces.set(
    place.id,
    () =>
      new PeelTrace(body, {
        module,
        assumeNoAlias: options.assumeNoAlias === true || hints?.independent === true,
        describe,
        textOf,
      }),
  );
  return { loop: { ...loop, expansion, verification: notVerified('verification is switched off') }, fn };
}
