/**
 * Whether forwarding or vectorizing pays shows only in the schedule. So a function that one of them changed is
 * compiled without it as well, and its work is undone if any loop is faster that way.
 */
import type { Func } from '../ir/module';
import type { LoopAnalysis, PassRecord, ScheduledLoop } from '../results';
import { forwardOpTree } from '../transform/forward-op-tree';
import type { PassContext } from '../transform/pass';
import { vectorize } from '../transform/vectorize';
import { compileFunction } from './compile-function';
import { makesMistake } from './mistakes';
import type { Undone } from './run-passes';
import type { Session } from './session';

export interface Attempt {
  /** What was gathered for this function alone. */
  readonly session: Session;
  readonly fn: Func;
  readonly undone: Undone;
}

const isTentative = ({ name }: PassRecord): boolean =>
  [forwardOpTree, vectorize].some((pass) => pass.name === name);

const cyclesPerElement = (loop: LoopAnalysis): number =>
  loop.status === 'declined' ? Infinity : loop.schedule.ii / (loop.lanes ?? 1);

const iiText = ({ schedule, lanes }: ScheduledLoop): string =>
  `II ${schedule.ii}${lanes ? ` for ${lanes} elements` : ''}`;

const paceOf = (loop: LoopAnalysis): string =>
  loop.status === 'declined' ? 'be declined' : `have ${iiText(loop)}`;

/** The cycles for which an iteration's values wait in registers, from the issue of each to its last use. */
function lifetimes({ problem, schedule: { ii, placements } }: ScheduledLoop): number {
  const longest = problem.ops.map(() => 0);
  for (const { from, to, distance, kind, memory } of problem.edges)
    if (kind === 'true' && !memory)
      longest[from] = Math.max(longest[from], placements[to].cycle + distance * ii - placements[from].cycle);
  return longest.reduce((sum, cycles) => sum + cycles, 0);
}

const onlyAddsWork = (loop: LoopAnalysis, other: LoopAnalysis): boolean =>
  loop.status !== 'declined' &&
  other.status !== 'declined' &&
  cyclesPerElement(loop) === cyclesPerElement(other) &&
  loop.problem.ops.length > other.problem.ops.length &&
  lifetimes(loop) >= lifetimes(other);

const droppedSchedules = ({ diagnostics }: Session): number =>
  diagnostics.filter(({ code }) => code === 'saved-schedule-dropped').length;

/** Why the attempt without a pass is the better one, if it is. A document's own schedule outweighs speed. */
function reasonToUndo(withPass: Session, without: Session): string | undefined {
  const rescued = droppedSchedules(withPass) - droppedSchedules(without);
  if (rescued < 0) return undefined;
  const others = new Map(without.loops.map((loop) => [loop.id, loop]));
  for (const loop of withPass.loops) {
    const other = others.get(loop.id);
    if (other && other.status !== 'declined' && cyclesPerElement(loop) > cyclesPerElement(other))
      return `Its work was undone: the loop at ${loop.header} would ${paceOf(loop)}, against ${iiText(other)} without it.`;
    if (rescued === 0 && other && onlyAddsWork(loop, other))
      return `Its work was undone: the loop at ${loop.header} would have more operations, and no shorter lifetimes to show for them.`;
  }
  return rescued > 0
    ? 'Its work was undone, since the saved schedule is for the loop without it. Any edit lets it run.'
    : undefined;
}

const zeroed = (stats: PassRecord['stats']): PassRecord['stats'] =>
  Object.fromEntries(Object.keys(stats).map((key) => [key, 0]));

function attempt(parent: Session, original: Func, context: PassContext, undone: Undone): Attempt {
  const session = parent.branch(context.options);
  return { session, undone, fn: compileFunction(session, original, context, undone) };
}

function search(parent: Session, original: Func, context: PassContext, undone: Undone): Attempt {
  const first = attempt(parent, original, context, undone);
  for (const pass of first.session.log.records) {
    if (!pass.changed || !isTentative(pass) || makesMistake(pass.name, context)) continue;
    // The reason is known only afterwards, and the records hold on to this list.
    const remarks: { message: string }[] = [];
    const account = { stats: zeroed(pass.stats), remarks };
    const other = search(parent, original, context, new Map(undone).set(pass.name, account));
    const message = reasonToUndo(first.session, other.session);
    if (message === undefined) continue;
    remarks.push({ message });
    return other;
  }
  return first;
}

function fastestAttempt(parent: Session, original: Func, context: PassContext): Attempt {
  const { options } = context;
  if (options.passes) return attempt(parent, original, context, new Map());
  if (options.ii === undefined) return search(parent, original, context, new Map());
  // A forced II is a question about the loop on screen, so it must not decide which loop that is.
  const { undone } = search(
    parent,
    original,
    { ...context, options: { ...options, ii: undefined } },
    new Map(),
  );
  return attempt(parent, original, context, undone);
}

/** A link may hold a schedule from before its target set conditions on a hardware loop. It then keeps that loop. */
export function bestAttempt(parent: Session, original: Func, context: PassContext): Attempt {
  const fastest = fastestAttempt(parent, original, context);
  const { hardwareLoop } = context.machine;
  const dropped = droppedSchedules(fastest.session);
  if (dropped === 0 || !hardwareLoop?.conditions.length) return fastest;
  const machine = { ...context.machine, hardwareLoop: { ...hardwareLoop, conditions: [] } };
  const lenient = fastestAttempt(parent, original, { ...context, machine });
  if (droppedSchedules(lenient.session) >= dropped) return fastest;
  const message = `the saved schedule has a hardware loop that ${machine.name} would refuse; any edit applies the target's conditions`;
  lenient.session.report('note', 'saved-hardware-loop', message, original.span);
  return lenient;
}
