// Runs an original on an input, then other code on the same input, and compares what they did.
import type { Instruction } from '../ir/instructions';
import type { Func, Module } from '../ir/module';
import type { Value } from '../ir/values';
import { calleeName } from './calls';
import { type Recorder, watchTests } from './comparisons';
import { type Datum, Halt, datumText, halting, refines } from './data';
import { type Definition, Flow } from './flow';
import { type Input, type Roles, SeededWorld, type Variable } from './inputs';
import { type Hooks, Program } from './interpreter';
import type { Site } from './memory';
import { type ExternalCall, Runtime } from './runtime';
import type { Difference } from './verdicts';

/** One execution of a test that decides a branch. */
export interface Comparison {
  readonly instruction: Instruction;
  /** How often the test had run before. */
  readonly execution: number;
  /** The same for the same execution of the same test in any run. */
  readonly key: number;
  readonly outcome: boolean;
  /** The left operand less the right. */
  readonly gap: number;
  /** How many of the run's variables existed by then. */
  readonly known: number;
}

/** A run of the original. */
export interface Trial {
  readonly world: SeededWorld;
  /** Why it does not count, unless it does. */
  readonly fault?: Halt;
  readonly steps: number;
  readonly comparisons: ReadonlyMap<number, Comparison>;
  readonly accesses: ReadonlyMap<Site, number>;
  readonly results: readonly Datum[];
  readonly calls: readonly ExternalCall[];
  readonly arbitrary: boolean;
}

export interface Subject {
  readonly program: Program;
  /** Present if a hook ends the run: what to compare then, in place of the function's result. */
  readonly results?: readonly Value[];
}

const MOST_COMPARISONS = 600;
/** Executions of a test, beyond the first few, that are recorded so that long trips are sought too. */
const LATE_EXECUTIONS = [22, 66];
const KEYS_PER_TEST = 128;

function callMismatch(
  actual: readonly ExternalCall[],
  expected: readonly ExternalCall[],
): Difference | undefined {
  const text = (call?: ExternalCall): string =>
    call ? `${call.callee}(${call.operands.map(datumText).join(', ')})` : 'nothing';
  for (let index = 0; index < Math.max(actual.length, expected.length); index++) {
    const [made, wanted] = [actual.at(index), expected.at(index)];
    if (made && wanted && made.callee === wanted.callee && refines(made.operands, wanted.operands)) continue;
    const detail = `calls ${text(made)} where the original calls ${text(wanted)}`;
    return { kind: 'wrong-call', instruction: made?.instruction, detail };
  }
  return undefined;
}

export class Bench implements Roles {
  readonly runtime: Runtime;
  readonly flow: Flow;
  readonly steeringCallees = new Set<string>();
  readonly original: Subject;
  private readonly steering: ReadonlySet<Definition>;
  private readonly own: ReadonlySet<Definition>;
  private readonly dereferenced: ReadonlySet<Definition>;
  private readonly executions: number[] = [];
  private comparisons = new Map<number, Comparison>();
  private variables: readonly Variable[] = [];
  private operands: readonly Datum[] = [];

  /** The first `depth` executions of each test are recorded. */
  constructor(
    module: Module,
    readonly fn: Func,
    private readonly assumeNoAlias: boolean,
    readonly depth: number,
    steered?: { readonly hooks: Hooks; readonly results: readonly Value[] },
  ) {
    this.runtime = new Runtime(module);
    this.flow = new Flow(fn);
    this.steering = this.flow.steering();
    this.dereferenced = this.flow.dereferenced();
    this.own = new Set([...fn.parameters, ...this.flow.instructions]);
    for (const each of this.flow.instructions)
      if (each.opcode === 'call' && this.steering.has(each)) this.steeringCallees.add(calleeName(each));
    const hooks: Hooks = {
      ...steered?.hooks,
      watch: (instruction) =>
        this.steering.has(instruction)
          ? watchTests(this.runtime, instruction, () => this.recorder(instruction))
          : undefined,
    };
    this.original = { program: new Program(this.runtime, fn, hooks), results: steered?.results };
  }

  /** Whether it lies in a function that this one calls, where it may be put to any use. */
  isForeign(origin: Definition): boolean {
    return !this.own.has(origin);
  }

  steers(origin: Definition): boolean {
    return this.steering.has(origin) || this.isForeign(origin);
  }

  dereferences(origin: Definition): boolean {
    return this.dereferenced.has(origin) || this.isForeign(origin);
  }

  /** Whether the function promises that no other pointer reaches what this one does. */
  isExclusive({ origin }: Variable): boolean {
    return this.assumeNoAlias || ('attributes' in origin && origin.attributes.includes('noalias'));
  }

  private recorder(instruction: Instruction): Recorder {
    const test = this.executions.push(0) - 1;
    return (gap, outcome) => {
      const execution = this.executions[test]++;
      if (execution >= Math.min(this.depth, KEYS_PER_TEST) && !LATE_EXECUTIONS.includes(execution)) return;
      if (execution > 0 && this.comparisons.size > MOST_COMPARISONS) return;
      const key = test * KEYS_PER_TEST + execution;
      this.comparisons.set(key, { instruction, execution, key, outcome, gap, known: this.variables.length });
    };
  }

  /** Whether the search has brought two pointers together that the function promises are apart. */
  private breaksPromise({ input, variables }: SeededWorld): boolean {
    const { space } = this.runtime;
    const pointers = variables.filter(
      ({ type, origin, value }) => type.kind === 'pointer' && value !== 0 && this.dereferences(origin),
    );
    const clash = (moved: Variable, other: Variable): boolean =>
      moved !== other &&
      Math.abs(Number(moved.value) - Number(other.value)) < space.reach &&
      (this.isExclusive(moved) || this.isExclusive(other));
    return pointers
      .filter(({ name, origin }) => input.pinned.has(name) || input.script?.has(origin))
      .some(
        (moved) =>
          (this.isExclusive(moved) && !space.isRegion(Number(moved.value))) ||
          space.isPrivate(Number(moved.value)) ||
          pointers.some((other) => clash(moved, other)),
      );
  }

  /**
   * The steps that the last run would have taken for one of its unfinished loops to end, going by how fast the
   * operands of the loop's test drew together. Infinite if none did.
   */
  forecast({ comparisons, steps }: Trial): number {
    const forecasts = this.executions.map((executed, test) => {
      const [first, second] = [0, 1].map(
        (execution) => comparisons.get(test * KEYS_PER_TEST + execution)?.gap ?? NaN,
      );
      const needed = first / (first - second);
      // A loop that has ended a few times still counts: the test of the loop around it may have had no chance yet.
      return 4 * needed > executed ? (steps * needed) / executed : Infinity;
    });
    return forecasts.reduce((least, each) => Math.min(least, each), Infinity);
  }

  private execute({ program, results }: Subject): Datum[] {
    const returned = program.run(this.operands);
    if (!results) return [returned];
    if (!program.stopped) throw new Halt('wrong-result', 'never comes to the end of the loop');
    return results.map((value) => program.valueOf(value));
  }

  run(input: Input, budget: number): Trial {
    const { runtime } = this;
    const world = new SeededWorld(runtime.space, this, input);
    this.variables = world.variables;
    this.comparisons = new Map();
    this.executions.fill(0);
    runtime.begin(world, budget);
    let results: Datum[] = [];
    const halt = halting(() => {
      this.operands = this.fn.parameters.map((parameter) => world.argument(parameter));
      results = this.execute(this.original);
    });
    return {
      world,
      fault: this.breaksPromise(world)
        ? new Halt('stray-load', 'is given pointers that may not overlap')
        : halt,
      steps: budget - runtime.stepsLeft,
      comparisons: this.comparisons,
      accesses: runtime.memory.firstAddresses,
      results,
      calls: runtime.calls,
      arbitrary: runtime.arbitrary,
    };
  }

  /** `trial` is the last one run, and has no fault. */
  compare(trial: Trial, subject: Subject, budget: number): Difference | undefined {
    const { runtime } = this;
    runtime.replay(budget);
    let results: Datum[] = [];
    const halt = halting(() => (results = this.execute(subject)));
    const wrong = trial.results.findIndex((expected, index) => !refines(results[index] ?? null, expected));
    const wrongResult = (): Difference | undefined => {
      if (wrong < 0) return undefined;
      const [value, expected] = [subject.results?.[wrong], datumText(trial.results[wrong])];
      const instruction = value?.kind === 'local' ? value.id : undefined;
      const verb = value ? 'ends with' : 'returns';
      return {
        kind: 'wrong-result',
        instruction,
        detail: `${verb} ${datumText(results[wrong] ?? null)} instead of ${expected}`,
      };
    };
    const difference = halt
      ? { kind: halt.kind, instruction: runtime.culprit, detail: halt.message }
      : (runtime.memory.mismatch(subject.results !== undefined) ??
        callMismatch(runtime.calls, trial.calls) ??
        wrongResult());
    // Poison in memory is where the trouble first shows, whatever follows from it.
    return difference && (runtime.memory.poisonStore ?? difference);
  }
}
