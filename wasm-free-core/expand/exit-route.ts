/**
 * The run that leaves by a side exit. Up to the exit it is the route of the whole trip. In the exit's own cycle the
 * kernel's order decides: older iterations go first, and then source order.
 *
 * Side blocks are not scheduled afresh. A side epilog keeps the kernel's timing, and the finish block follows it,
 * late by whole windows, so that every latency and every reservation still holds.
 */
import { type Problem, type Schedule, rowOf, stageCount, stageOf } from '../schedule/problem';
import { type Route, type StageRun, routeOf } from './route';
import type { PeelStep, PeeledBlock, PeeledSideBlock } from './steps';

/** "Leave by this exit in this iteration." */
export interface Departure {
  /** The exit's operation. */
  readonly op: number;
  readonly iteration: number;
}

/**
 * `done`: before the exit was taken. `drained`: by the side epilog. `sunk`: by the finish block.
 * `discarded`: it ran ahead, and the original loop would not have run it.
 */
export type Fate = 'done' | 'drained' | 'sunk' | 'discarded' | 'never';

export interface IterationFate {
  /** `finished`: before the exit was taken. `cut`: the one that leaves. */
  readonly outcome: 'finished' | 'drained' | 'cut' | 'discarded';
  /** One for each operation. One that never runs has no cycle. */
  readonly ops: readonly { readonly fate: Fate; readonly cycle?: number }[];
}

/** The cycles from `start` up to `end`, which an iteration spends in a stage. The exit may part a stage in two. */
export interface Stretch {
  readonly iteration: number;
  readonly stage: number;
  /** The label of the block in which it begins. */
  readonly block: string;
  readonly start: number;
  readonly end: number;
  readonly ops: readonly number[];
}

export interface ExitRoute extends Departure {
  /** The last is cut at the exit. */
  readonly visits: Route['visits'];
  /** The side epilog, if one is needed, and the finish block. */
  readonly sideBlocks: readonly PeeledSideBlock[];
  /** Every iteration that has begun. */
  readonly iterations: readonly IterationFate[];
  readonly stretches: readonly Stretch[];
  readonly exitCycle: number;
  /** Where the side epilog gives way to the finish block. */
  readonly finishCycle: number;
  /** Up to and including the last issue. */
  readonly cycles: number;
}

interface Scheduled {
  readonly problem: Pick<Problem, 'ops'>;
  readonly schedule: Schedule;
}

/** The earliest iteration that takes an exit of this stage in this prolog, or in the kernel. */
export const firstToLeave = ({ role, index }: PeeledBlock, stage: number, stages: number): number =>
  (role === 'prolog' ? index : stages - 1) - stage;

/** The cycles of the same run when each iteration waits for the one before: `schedule` has a single stage. */
export const cyclesUntil = ({ ii, placements }: Schedule, { op, iteration }: Departure): number =>
  iteration * ii + placements.slice(0, op + 1).reduce((last, { cycle }) => Math.max(last, cycle + 1), 0);

/** `step` must have the exit's blocks. `trips` is `Infinity` for a loop without a count. */
export function exitRoute(
  step: PeelStep,
  { problem, schedule }: Scheduled,
  trips: number,
  departure: Departure,
): ExitRoute {
  const { op: exit, iteration: leaver } = departure;
  const { ii } = schedule;
  const stages = stageCount(schedule);
  // The exit comes before iteration `leaver + stages` could begin, so longer trips all look the same.
  const whole = routeOf(step.blocks, stages, Math.min(trips, leaver + stages));
  const taken = whole.runs.find(
    ({ iteration, copy }) => iteration === leaver && copy.stage === stageOf(schedule, exit),
  );
  if (!taken) throw new Error(`a trip of ${trips} has no iteration ${leaver}`);
  const exitCycle = taken.window * ii + rowOf(schedule, exit);
  const sideBlocks = blocksAfter(step, problem.ops[exit].id, taken.block);

  const timing = new Timing(schedule, departure, exitCycle);
  const early = whole.runs.filter(({ window }) => window <= taken.window);
  for (const run of early) timing.runAhead(run);
  const finishCycle = timing.drain(sideBlocks[0].label);
  timing.finish(sideBlocks[sideBlocks.length - 1].label, taken, finishCycle);

  const iterations = timing.fates();
  const cycles = iterations
    .flatMap(({ ops }) => ops)
    .reduce((last, { cycle = 0 }) => Math.max(last, cycle + 1), 0);
  return {
    ...departure,
    visits: visitsUntil(whole, taken, stages),
    sideBlocks,
    iterations,
    stretches: timing.stretches.map((stretch) => ({ ...stretch, end: Math.min(stretch.end, cycles) })),
    exitCycle,
    finishCycle: Math.min(finishCycle, cycles),
    cycles,
  };
}

function visitsUntil({ visits }: Route, taken: StageRun, stages: number): Route['visits'] {
  const last = visits.findIndex(({ block }) => block.label === taken.block);
  const { block } = visits[last];
  const passes = block.role === 'kernel' ? taken.window - stages + 2 : 1;
  return [...visits.slice(0, last), { block, passes }];
}

function blocksAfter({ sideBlocks }: PeelStep, exit: string, from: string): PeeledSideBlock[] {
  const route: PeeledSideBlock[] = [];
  for (const block of sideBlocks)
    if (block.exit === exit && block.entries.includes(route.at(-1)?.label ?? from)) route.push(block);
  if (route.at(-1)?.role !== 'finish') throw new Error(`exit ${exit} has no way out of ${from} yet`);
  return route;
}

/** Gives each operation of each iteration its cycle, in the order of the run. */
class Timing {
  readonly stretches: Stretch[] = [];
  private readonly byStage: number[][];
  private readonly issued: Map<number, { fate: Fate; cycle: number }>[] = [];

  constructor(
    private readonly schedule: Schedule,
    private readonly departure: Departure,
    private readonly exitCycle: number,
  ) {
    const { placements } = schedule;
    this.byStage = Array.from({ length: stageCount(schedule) }, () => []);
    for (const op of [...placements.keys()].sort((a, b) => placements[a].cycle - placements[b].cycle))
      this.byStage[stageOf(schedule, op)].push(op);
  }

  /** A stage that the pipeline begins before the exit is taken. */
  runAhead({ block, iteration, window, copy: { stage } }: StageRun): void {
    const { schedule, departure, exitCycle } = this;
    const start = window * schedule.ii;
    const fateOf = (op: number): Fate => {
      const cycle = start + rowOf(schedule, op);
      const isWanted = (iteration - departure.iteration || op - departure.op) <= 0;
      if (isWanted && cycle <= exitCycle) return 'done';
      if (cycle < exitCycle) return 'discarded';
      return iteration < departure.iteration ? 'drained' : 'never';
    };
    const ops = this.byStage[stage].filter((op) => fateOf(op) !== 'never');
    const isCut = start + schedule.ii > exitCycle && iteration >= departure.iteration;
    if (isCut && ops.length === 0) return;
    const goesOn = stage < this.byStage.length - 1 || ops.some((op) => fateOf(op) === 'drained');
    const end = Math.min(start + schedule.ii, isCut || !goesOn ? exitCycle + 1 : Infinity);
    this.add({ iteration, stage, block, start, end, ops }, fateOf);
  }

  /** The stages that older iterations have not begun. Returns the cycle after the side epilog. */
  drain(block: string): number {
    const { ii } = this.schedule;
    const reached = new Map(this.stretches.map((stretch) => [stretch.iteration, stretch]));
    for (const [iteration, last] of reached) {
      if (iteration >= this.departure.iteration) continue;
      for (let stage = last.stage + 1; stage < this.byStage.length; stage++) {
        const start = last.start + (stage - last.stage) * ii;
        this.add(
          { iteration, stage, block, start, end: start + ii, ops: this.byStage[stage] },
          () => 'drained',
        );
      }
    }
    return this.stretches.reduce((last, { end }) => Math.max(last, end), 0);
  }

  /** What precedes the exit in its own iteration, and has not run. */
  finish(block: string, taken: StageRun, from: number): void {
    const { ii } = this.schedule;
    const { iteration, op: exit } = this.departure;
    const sunk = this.byStage.map((ops) => ops.filter((op) => op < exit && !this.issued[iteration].has(op)));
    const first = sunk.findIndex((ops) => ops.length > 0);
    if (first < 0) return;
    const onTime = (taken.window + first - taken.copy.stage) * ii;
    const begins = from > this.exitCycle + 1 ? Math.max(onTime, from) : onTime;
    const last = sunk.findLastIndex((ops) => ops.length > 0);
    for (let stage = first; stage <= last; stage++) {
      const window = begins + (stage - first) * ii;
      const span = { start: Math.max(window, from), end: window + ii };
      this.add({ iteration, stage, block, ...span, ops: sunk[stage] }, () => 'sunk');
    }
  }

  fates(): IterationFate[] {
    return this.issued.map((issued, iteration) => {
      const ops = this.schedule.placements.map((_, op) => issued.get(op) ?? { fate: 'never' as const });
      const age = this.departure.iteration - iteration;
      const older = ops.some(({ fate }) => fate === 'drained') ? 'drained' : 'finished';
      return { outcome: age > 0 ? older : age === 0 ? 'cut' : 'discarded', ops };
    });
  }

  private add(stretch: Stretch, fateOf: (op: number) => Fate): void {
    const { schedule } = this;
    const windowStart = stretch.start - (stretch.start % schedule.ii);
    const issued = (this.issued[stretch.iteration] ??= new Map());
    for (const op of stretch.ops)
      issued.set(op, { fate: fateOf(op), cycle: windowStart + rowOf(schedule, op) });
    this.stretches.push(stretch);
  }
}
