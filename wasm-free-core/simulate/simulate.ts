/** Runs a loop twice on the same inputs, pipelined and not, and holds each run against the interpreter. */
import { refines } from '../execute/data';
import { costOf } from '../execute/interpreter';
import { exitRoute } from '../expand/exit-route';
import { recordSteps } from '../expand/record';
import {
  type ExpansionStyle,
  type RunShape,
  type RunWindow,
  pipelinedTrips,
  shapeOfRun,
  windowsOfRun,
} from '../expand/run-plan';
import { LIMITS } from '../limits';
import { type Allocation, allocate } from '../registers/allocate';
import type { ScheduledLoop } from '../results';
import { counted } from '../wording';
import { Agenda } from './agenda';
import { Arrays } from './arrays';
import { type ChosenInputs, chooseInputs } from './choose-inputs';
import { LoopCode, type Subject } from './loop-code';
import { isNumberType } from './numbers';
import type { Outcome } from './original';
import { type Ending, Processor, type Setup } from './processor';
import { Recorder } from './recorder';
import type { SimulatedRun, SimulationRequest, SimulationResult } from './records';
import { allocatedMap, privateMap } from './register-bank';

/** What to run in place of the loop's own expansion. */
export interface Variant {
  readonly style?: ExpansionStyle;
  readonly allocation?: Allocation;
}

type Layout = Pick<Setup, 'agenda' | 'registers' | 'leftovers' | 'finishing'> & {
  readonly kind: SimulatedRun['registers'];
  readonly note?: string;
};

const MOST_SCALARS = 64;

function tripsFor({ trips }: SimulationRequest, { loop, working }: LoopCode): number {
  const affordable = Math.floor(LIMITS.simulatedSteps / Math.max(1, costOf(working.flat())));
  const most = Math.min(LIMITS.simulatedTrips, affordable, loop.knownTrips ?? Infinity);
  return Math.max(1, Math.min(Math.floor(trips) || 1, most));
}

function registersFor(
  code: LoopCode,
  allocation: Allocation,
  schedule: ScheduledLoop['schedule'],
  refusal?: string,
): Omit<Layout, 'agenda'> {
  const { values, subject } = code;
  const reason =
    refusal ?? (allocation.shortage && `The loop does not fit the target: ${allocation.shortage}.`);
  return reason
    ? { kind: 'private', registers: privateMap(values, schedule, subject.machine), note: reason }
    : { kind: allocation.style, registers: allocatedMap(values, allocation) };
}

function plainLayout(code: LoopCode, trips: number): Layout {
  const { values, loop, subject } = code;
  const { unpipelined } = loop;
  const windows = Array.from({ length: trips }, (_, iteration): RunWindow => ({ role: 'plain', iteration }));
  return {
    ...registersFor(code, allocate(values, unpipelined, subject.machine, 'unrolled'), unpipelined),
    agenda: new Agenda(values, unpipelined, unpipelined, windows),
  };
}

/** `isOpen`: nothing counts the trips, so iterations go on beginning until a side exit is taken. */
function pipelinedLayout(code: LoopCode, trips: number, isOpen: boolean, variant: Variant): Layout {
  const { values, loop, subject } = code;
  const { schedule, unpipelined, stages } = loop;
  const own = shapeOfRun(loop);
  const { style = own.style } = variant;
  const allocation =
    variant.allocation ??
    allocate(values, schedule, subject.machine, style === 'kernel-only' ? 'rotating' : 'unrolled');
  const shape: RunShape =
    style === own.style ? own : { ...own, style, unroll: style === 'unroll' ? allocation.unroll : 1 };
  const begun = isOpen ? trips + stages + shape.unroll : trips;
  const from = pipelinedTrips(shape, begun);
  if (from === 0) return plainLayout(code, trips);
  const isPeeled = style === 'peel' && stages > 1;
  const layout = registersFor(
    code,
    allocation,
    schedule,
    isPeeled
      ? 'Peeling moves stages, which stretches lifetimes, so values do not share registers.'
      : undefined,
  );
  const finishing: Setup['finishing'] = (op, iteration) => {
    const step = recordSteps(subject.body).at(-1);
    const route = step && exitRoute(step, loop, begun, { op, iteration });
    return (each) => route?.iterations[iteration].ops[each].cycle;
  };
  return {
    ...layout,
    agenda: new Agenda(values, schedule, unpipelined, windowsOfRun(shape, begun)),
    ...(from < begun && {
      leftovers: { from, registers: privateMap(values, unpipelined, subject.machine, layout.registers) },
    }),
    ...(isPeeled && { finishing }),
  };
}

function differenceOf(
  code: LoopCode,
  expected: Outcome,
  { exit, departure, liveOuts }: Ending,
): string | undefined {
  const { original, subject } = code;
  if (exit !== expected.exit || (departure && departure.iteration !== expected.begun - 1))
    return 'It does not end where the original does.';
  const inMemory = original.runtime.memory.mismatch(true);
  if (inMemory) return `It ${inMemory.detail}.`;
  const wrong = expected.liveOuts.findIndex((datum, index) => !refines(liveOuts[index], datum));
  if (wrong < 0 || !exit) return undefined;
  const value = exit.liveOuts[wrong];
  const [got, wanted] = [liveOuts, expected.liveOuts].map((data) =>
    expected.world.text(data[wrong], value.type),
  );
  return `It ends with ${got} for ${subject.describe(value)}, which should be ${wanted}.`;
}

function runOnce(
  code: LoopCode,
  { recipe }: ChosenInputs,
  trips: number,
  { arrays, world }: { arrays: Arrays; world: Outcome['world'] },
  { kind, note, ...layout }: Layout,
): SimulatedRun {
  const { original, subject } = code;
  const expected = original.run(recipe, trips);
  const recorder = new Recorder(code, world, arrays);
  const ending = new Processor(
    code,
    { ...layout, trips, onEntry: original.rewind(expected) },
    recorder,
  ).run();
  const { cycles, departure, exit, liveOuts } = ending;
  return {
    cycles,
    timeline: recorder.timeline(layout.agenda, cycles, kind === 'rotating', departure),
    registers: kind,
    registerNote: note,
    files: (layout.leftovers ?? layout).registers.files,
    writes: recorder.writes,
    accesses: recorder.accesses,
    liveOuts: (exit?.liveOuts ?? []).map((value, index) => ({
      name: subject.describe(value),
      text: recorder.text(liveOuts[index], value.type),
    })),
    exit: departure && { op: departure.task.op ?? 0, iteration: departure.iteration, cycle: departure.cycle },
    faults: recorder.faults,
    difference: differenceOf(code, expected, ending),
  };
}

function notesOn(
  asked: number,
  trips: number,
  inputs: ChosenInputs,
  outcome: Outcome,
  runs: readonly SimulatedRun[],
): string[] {
  const iterations = counted(trips, 'iteration');
  return [
    asked > trips && `This loop is run for at most ${iterations}.`,
    !inputs.isNatural &&
      `No input was found that makes the loop count ${iterations}, so its test is overruled.`,
    !outcome.exit && `This data takes no exit, so the run is cut after ${iterations}.`,
    runs.some(({ exit }) => exit) &&
      'After a side exit, the older iterations and the work before the exit are finished, and the run ends with the last issue. The jump itself costs nothing here.',
    runs.some(({ cycles, timeline }) => timeline.length < cycles) &&
      'Only the first cycles are shown. The totals and results are those of the whole run.',
  ].filter((note) => note !== false);
}

export function simulate(
  loop: ScheduledLoop,
  subject: Subject,
  request: SimulationRequest,
  variant: Variant = {},
): SimulationResult {
  const code = new LoopCode(loop, subject);
  const { original } = code;
  const trips = tripsFor(request, code);
  const inputs = chooseInputs(original, trips, loop.lanes ?? 1, request.edits ?? []);
  if (typeof inputs === 'string') return { status: 'failed', reason: inputs };

  const arrays = new Arrays();
  const { memory } = original.runtime;
  memory.watcher = (address, site, value) => arrays.touch(address, site, value, original.begun > 0);
  const outcome = original.run(inputs.recipe, trips);
  memory.watcher = undefined;
  const { world } = outcome;
  const listed = arrays.list(world, inputs.count);

  const isOpen = !original.plan.exit && outcome.exit !== undefined;
  const runs = [pipelinedLayout(code, trips, isOpen, variant), plainLayout(code, trips)].map((layout) =>
    runOnce(code, inputs, trips, { arrays, world }, layout),
  );
  return {
    status: 'ran',
    style: variant.style ?? shapeOfRun(loop).style,
    trips,
    scalars: world.drawn
      .filter(({ key, name, type }) => typeof key === 'string' && isNumberType(type) && name !== inputs.count)
      .slice(0, MOST_SCALARS)
      .map(({ name, value, type }) => ({ name, text: world.text(value, type) })),
    arrays: listed,
    rejected: inputs.rejected,
    pipelined: runs[0],
    unpipelined: runs[1],
    same: runs.every(({ faults, difference }) => faults.length === 0 && difference === undefined),
    notes: notesOn(request.trips, trips, inputs, outcome, runs),
  };
}
