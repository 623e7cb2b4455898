// Runs the original only as far as one iteration of one loop, to see what its tests make of some data.
import type { Loop } from '../analysis/loops';
import { buildCfg } from '../ir/cfg';
import type { Instruction } from '../ir/instructions';
import type { Bench } from './bench';
import { type Recorder, watchTests } from './comparisons';
import { halting } from './data';
import { exitSources } from './exit-sources';
import { type Input, SeededWorld, type Variable, scriptOf } from './inputs';
import { Program } from './interpreter';

export interface Test {
  readonly id: number;
  readonly instruction: Instruction;
  /** Whether the condition of some exit is computed from it. Any other test only chooses a path. */
  readonly feedsExit: boolean;
}

export interface Reading {
  readonly test: Test;
  readonly outcome: boolean;
  /** The left operand less the right. */
  readonly gap: number;
  /** How many of the run's variables existed by then. */
  readonly known: number;
}

export interface Probe {
  readonly input: Input;
  /** Every number that the run asked for, in order. */
  readonly variables: readonly Variable[];
  /** For each iteration begun, how many variables existed before it. */
  readonly starts: readonly number[];
  /** The last iteration begun; -1 if the loop was not reached. */
  readonly iteration: number;
  /** How that iteration ended. `halts` is undefined behaviour, or a loop that was not reached. */
  readonly end: 'stays' | 'leaves' | 'halts';
  /** The tests that bear on that iteration, in the order in which they ran. */
  readonly readings: ReadonlyMap<Test, Reading>;
}

/** Setting up a probe costs about this many steps. */
const PROBE_OVERHEAD = 40;

/** An input under which a run asks for just these values again, and for others as `input` would give them. */
export const replaying = ({ seed, style }: Input, variables: readonly Variable[]): Input => ({
  seed,
  style,
  pinned: new Map(),
  script: scriptOf(variables),
});

export class Prober {
  /** The steps that may still be spent. */
  effort = 0;
  private readonly program: Program;
  private tests = 0;
  private last = 0;
  private end: Probe['end'] = 'halts';
  private starts: number[] = [];
  private variables: readonly Variable[] = [];
  /** Of tests before the loop, of the iteration before, and of this one. */
  private invariant = new Map<Test, Reading>();
  private inherited = new Map<Test, Reading>();
  private current = new Map<Test, Reading>();
  /** A test whose result a phi carries to an exit is a second test when seen from the next iteration. */
  private readonly echoes = new Map<Test, Test>();

  constructor(
    readonly bench: Bench,
    loop: Loop,
    private readonly budget: number,
  ) {
    const { flow, runtime, fn } = bench;
    const inside = new Set(loop.blocks.flatMap((block) => block.instructions));
    const { deciding, carried, guarding } = exitSources(flow, buildCfg(fn), loop);
    this.program = new Program(runtime, fn, {
      watch: (instruction) => {
        const feedsExit = deciding.has(instruction);
        if (!guarding.has(instruction)) return undefined;
        return watchTests(runtime, instruction, () => {
          const test = { id: this.tests++, instruction, feedsExit };
          if (carried.has(instruction)) this.echoes.set(test, { ...test, id: this.tests++ });
          return this.recorder(test, inside.has(instruction));
        });
      },
      edge: (from, to) => {
        if (to === loop.header.label) return () => this.beginIteration();
        return loop.labels.has(from) && !loop.labels.has(to) ? () => this.stop('leaves') : undefined;
      },
    });
  }

  private recorder(test: Test, isInside: boolean): Recorder {
    return (gap, outcome) =>
      (isInside ? this.current : this.invariant).set(test, {
        test,
        outcome,
        gap,
        known: this.variables.length,
      });
  }

  private stop(end: Probe['end']): boolean {
    this.end = end;
    return true;
  }

  private beginIteration(): boolean {
    if (this.starts.length > this.last) return this.stop('stays');
    this.starts.push(this.variables.length);
    [this.inherited, this.current] = [this.current, new Map()];
    return false;
  }

  /** What is asked for on the way to the loop, under the first of these inputs that gets there. */
  arrival(inputs: readonly Input[]): readonly Variable[] | undefined {
    for (const input of inputs) {
      if (this.effort <= 0) break;
      const { variables, starts } = this.run(input, 0);
      if (starts.length > 0) return variables.slice(0, starts[0]);
    }
    return undefined;
  }

  /** Stops when the loop is first left, or when iteration `last` is over. */
  run(input: Input, last: number): Probe {
    const { runtime, fn } = this.bench;
    const world = new SeededWorld(runtime.space, this.bench, input, true);
    this.variables = world.variables;
    this.last = last;
    this.end = 'halts';
    this.starts = [];
    [this.invariant, this.inherited, this.current] = [new Map(), new Map(), new Map()];
    runtime.begin(world, this.budget);
    halting(() => this.program.run(fn.parameters.map((parameter) => world.argument(parameter))));
    this.effort -= this.budget - runtime.stepsLeft + PROBE_OVERHEAD;

    const readings = this.invariant;
    for (const reading of this.inherited.values()) {
      const test = this.echoes.get(reading.test);
      if (test) readings.set(test, { ...reading, test });
    }
    for (const [test, reading] of this.current) readings.set(test, reading);
    const { variables, starts, end } = this;
    return { input, variables, starts, iteration: starts.length - 1, end, readings };
  }
}
