/** Compiles a changed input, within a budget that keeps the questions about a large loop few. */
import type { Input } from '../document/document';
import type { Analysis, ScheduledLoop } from '../results';
import { DEFAULT_EFFORT } from '../schedule/exact';
import { type InputChange, applyChange } from './what-if';

export interface Outcome {
  readonly loop: ScheduledLoop;
  readonly analysis: Analysis;
}

/** For all the trials of one loop, counted in operations compiled. */
const BUDGET = 2400;
const CHARACTERS_PER_OPERATION = 400;
/** Scheduling is worse than linear: at this size an operation costs double. */
const LARGE_LOOP = 300;
/** A few exact searches that run to their end use up the budget. */
const STEPS_PER_OPERATION = (3 * DEFAULT_EFFORT) / BUDGET;

export const paceOf = ({ schedule, lanes = 1 }: ScheduledLoop): number => schedule.ii / lanes;

const loopsOf = ({ loops }: Analysis, name: string): Analysis['loops'] =>
  loops.filter((loop) => loop.function === name);

export class Trials {
  /** Whether every trial that was asked for was made. */
  complete = true;
  private left = BUDGET;

  constructor(
    private readonly input: Input,
    private readonly original: Outcome,
    private readonly analyze: (input: Input) => Analysis,
  ) {}

  /** Absent if the loop is then declined, or the budget is spent. `growth` is how many times larger the loop becomes. */
  run(change: InputChange, growth = 1): Outcome | undefined {
    const { id, function: name } = this.original.loop;
    const siblings = loopsOf(this.original.analysis, name);
    const cost = siblings.reduce((sum, loop) => {
      const size = loop.status === 'declined' ? 1 : growth * loop.problem.ops.length;
      return sum + size * (1 + size / LARGE_LOOP);
    }, this.input.source.length / CHARACTERS_PER_OPERATION);
    if (cost > this.left) {
      this.complete = false;
      return undefined;
    }
    const changed = applyChange(this.input, change);
    const analysis = this.analyze({
      ...changed,
      options: { ...changed.options, function: name, verify: false },
    });
    const found = loopsOf(analysis, name);
    const steps = found.reduce(
      (sum, loop) => sum + (loop.status === 'declined' ? 0 : (loop.proof?.steps ?? 0)),
      0,
    );
    this.left -= cost + steps / STEPS_PER_OPERATION;
    // A pass may give the loop another header, but keeps its place among the loops.
    const position =
      found.length === siblings.length ? siblings.findIndex((loop) => loop.id === id) : found.length;
    const loop = found.find((each) => each.id === id) ?? found.at(position);
    return loop && loop.status !== 'declined' ? { loop, analysis } : undefined;
  }
}
