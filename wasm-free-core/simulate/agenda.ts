/** What issues in which cycle: the windows of a run, filled in from the schedule. */
import type { RunWindow } from '../expand/run-plan';
import { lifetimesOf } from '../registers/lifetimes';
import type { RegisterUse } from '../registers/values';
import type { Schedule } from '../schedule/problem';

/** An operation, or the copy into a carrier, which takes no unit. */
export type Task = { readonly op: number } | { readonly op?: undefined; readonly carrier: number };

export interface Event {
  readonly task: Task;
  readonly cycle: number;
  readonly iteration: number;
  /** Whether it belongs to the loop that is not pipelined. */
  readonly plain: boolean;
}

export interface TimedWindow {
  readonly window: RunWindow;
  readonly start: number;
  readonly end: number;
}

/** By stage, each task and its cycle within its iteration. */
type Stages = { readonly task: Task; readonly cycle: number }[][];

function stagesOf(use: RegisterUse, schedule: Schedule): Stages {
  const stages: Stages = [];
  const add = (task: Task, cycle: number): unknown =>
    (stages[Math.floor(cycle / schedule.ii)] ??= []).push({ task, cycle });
  schedule.placements.forEach(({ cycle }, op) => add({ op }, cycle));
  lifetimesOf(use, schedule).forEach(({ born }, carrier) => {
    if (use.values[carrier].copyOf) add({ carrier }, born);
  });
  return Array.from(stages, (tasks: Stages[number] | undefined) => tasks ?? []);
}

/** Within a cycle the program's order holds, and an iteration's copies follow its operations. */
const inOrder = (a: Event, b: Event): number =>
  a.cycle - b.cycle ||
  a.iteration - b.iteration ||
  (a.task.op ?? Number.MAX_SAFE_INTEGER) - (b.task.op ?? Number.MAX_SAFE_INTEGER);

export class Agenda {
  readonly windows: TimedWindow[] = [];
  readonly events: readonly Event[];
  private readonly overlapped: Stages;
  private readonly plain: Stages;

  constructor(
    use: RegisterUse,
    private readonly schedule: Schedule,
    unpipelined: Schedule,
    windows: readonly RunWindow[],
  ) {
    this.overlapped = stagesOf(use, schedule);
    this.plain = stagesOf(use, unpipelined);
    for (const window of windows) {
      const start = this.cycles;
      this.windows.push({
        window,
        start,
        end: start + (window.role === 'plain' ? unpipelined : schedule).ii,
      });
    }
    this.events = this.windows.flatMap((window) => this.eventsFrom(window, 1)).sort(inOrder);
  }

  get cycles(): number {
    return this.windows.at(-1)?.end ?? 0;
  }

  /** What each iteration of a window issues in its next `count` stages, if nothing holds it up. */
  private eventsFrom({ window, start }: TimedWindow, count: number): Event[] {
    const plain = window.role === 'plain';
    const work = plain ? [{ stage: 0, iteration: window.iteration }] : window.work;
    return work.flatMap(({ stage, iteration }) =>
      (plain ? this.plain : this.overlapped)
        .slice(stage, stage + count)
        .flat()
        .map(({ task, cycle }) => ({
          task,
          cycle: start + cycle - stage * this.schedule.ii,
          iteration,
          plain,
        })),
    );
  }

  /**
   * What is left once a side exit is taken: the older iterations, and what precedes the exit in its own. They keep the
   * schedule's timing, unless `delayed` gives an operation of the leaving iteration a later cycle.
   */
  after(exit: Event, delayed?: (op: number) => number | undefined): Event[] {
    const window = this.windows.find(({ end }) => exit.cycle < end);
    return (window ? this.eventsFrom(window, Infinity) : [])
      .filter((event) => inOrder(event, exit) > 0)
      .flatMap((event) => {
        const { task, iteration, cycle } = event;
        if (iteration < exit.iteration) return event;
        if (iteration > exit.iteration || task.op === undefined || task.op > (exit.task.op ?? 0)) return [];
        return { ...event, cycle: delayed?.(task.op) ?? cycle };
      })
      .sort(inOrder);
  }
}
