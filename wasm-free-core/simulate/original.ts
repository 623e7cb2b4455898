/** Runs the function in the interpreter: up to the loop, to give it its inputs, or through it, to learn its results. */
import { type Datum, type Halt, halting } from '../execute/data';
import { type Hooks, Program, costOf } from '../execute/interpreter';
import { Runtime } from '../execute/runtime';
import type { Exit, Plan, ScheduledBody } from '../expand/plan';
import { instructionsOf } from '../ir/edit';
import { type Module, terminatorOf } from '../ir/module';
import type { Value } from '../ir/values';
import { ReadableWorld, type Recipe } from './world';

/** Enough for the code before the loop, which may hold other loops. */
export const STEPS_TO_ARRIVE = 200_000;

export interface Outcome {
  readonly world: ReadableWorld;
  readonly operands: readonly Datum[];
  readonly halt?: Halt;
  /** The iterations begun. It is 0 if the loop was not reached. */
  readonly begun: number;
  /** Absent if the run was cut short. */
  readonly exit?: Exit;
  readonly liveOuts: readonly Datum[];
}

export class Original {
  readonly runtime: Runtime;
  /** Its count is overruled, so that it makes the trips that are asked for. */
  readonly program: Program;
  /** Its side exits are overruled, so that only its count ends it. */
  private readonly counting: Program;
  private readonly cost: number;
  /** The steps of all runs so far. */
  spent = 0;
  /** In the run in progress. */
  begun = 0;
  private trips = 0;
  private exit?: Exit;

  constructor(
    module: Module,
    readonly body: ScheduledBody,
    readonly plan: Plan,
  ) {
    const { fn, header } = body;
    const { exit, latch, sideExits, labels } = plan;
    this.runtime = new Runtime(module);
    this.cost = costOf([...instructionsOf(fn)]);
    const edge: Hooks['edge'] = (from, to) => {
      if (to === header) return () => this.begun === this.trips || (this.begun++, false);
      const taken = [exit, ...sideExits].find((each) => each?.from === from && each.landing === to);
      return taken && (() => ((this.exit = taken), true));
    };
    this.program = new Program(this.runtime, fn, {
      edge,
      overrule: (label) =>
        exit && label === latch ? () => (this.begun < this.trips ? header : exit.landing) : undefined,
    });
    this.counting = new Program(this.runtime, fn, {
      edge,
      overrule(label) {
        const block =
          sideExits.some(({ from }) => from === label) && fn.blocks.find((each) => each.label === label);
        const stay = block ? terminatorOf(block).targets.find((target) => labels.has(target)) : undefined;
        return stay === undefined ? undefined : () => stay;
      },
    });
  }

  run(recipe: Recipe, trips: number, program = this.program): Outcome {
    const { runtime } = this;
    const world = new ReadableWorld(runtime.space, recipe);
    const budget = this.prepare(trips);
    runtime.begin(world, budget);
    const operands = this.body.fn.parameters.map((parameter) => world.argument(parameter));
    const halt = halting(() => program.run(operands));
    this.spent += budget - runtime.stepsLeft;
    const { begun, exit } = this;
    const liveOuts = exit?.liveOuts.map((value) => program.valueOf(value)) ?? [];
    return { world, operands, halt, begun, exit, liveOuts };
  }

  /** The trips that the loop's own count gives, or `most + 1` if they are more than `most`. */
  naturalTrips(recipe: Recipe, most: number): number {
    const { halt, begun, exit } = this.run(recipe, most, this.counting);
    return exit || halt || begun === 0 ? begun : most + 1;
  }

  /**
   * Puts memory back as the last run found it, and stops at the loop's door. From then on memory is checked against what
   * that run did. Returns what each value holds there, a header phi its first.
   */
  rewind({ operands }: Outcome): (value: Value) => Datum {
    this.runtime.replay(this.prepare(this.trips));
    this.trips = 0;
    this.program.run(operands);
    return (value) => this.program.valueOf(value);
  }

  private prepare(trips: number): number {
    [this.trips, this.begun, this.exit] = [trips, 0, undefined];
    return STEPS_TO_ARRIVE + this.cost * trips;
  }
}
