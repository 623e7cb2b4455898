// Finds inputs that take a function down new paths, after Korel, "Automated Software Test Data Generation".
// A goal is an outcome of the k-th execution of a test, so "the exit test first holds at its k-th execution"
// is a trip count of k, whatever the count is made from. To reach a goal, we change one variable that the
// test depends on, see how the gap between its operands moves, and close the gap by the secant method.
import type { Instruction } from '../ir/instructions';
import { local } from '../ir/values';
import type { Bench, Comparison, Trial } from './bench';
import type { Scalar } from './data';
import type { Definition } from './flow';
import { type Input, STYLES, type Variable, type VariableName, fitted, parameterName } from './inputs';
import { Random } from './random';

/** Setting up a run costs about this many steps. */
const RUN_OVERHEAD = 150;
const TRIES_PER_GOAL = 2;
const VARIABLES_PER_GOAL = 5;
const SECANT_ROUNDS = 5;
const PROBES = [1, -1, 4, -4, 16, 64, 256, 4096];

const goalOf = (key: number, outcome: boolean): number => 2 * key + Number(outcome);

/** An input with one more variable pinned. */
export function pinning(input: Input, name: VariableName, value: Scalar): Input {
  return { ...input, pinned: new Map(input.pinned).set(name, value) };
}

export class Search {
  /** The runs that did something new. */
  readonly corpus: Trial[] = [];
  readonly random = new Random(1);
  private effort = 0;
  private over = false;
  private seeds = 0;
  /** Goals met by any run, and by a run that counts. */
  private readonly seen = new Set<number>();
  private readonly met = new Set<number>();
  private readonly tries = new Map<number, number>();
  /** Runs with comparisons that are still to be turned round, the next one last. */
  private readonly agenda: { readonly trial: Trial; readonly waiting: Comparison[] }[] = [];
  private readonly sources = new Map<Instruction, Set<Definition>>();

  /** `run` runs an input, and may `stop` the search. */
  constructor(
    private readonly bench: Bench,
    private readonly run: (input: Input) => Trial,
  ) {}

  get active(): boolean {
    return !this.over && this.effort > 0;
  }

  stop(): void {
    this.over = true;
  }

  /** Sets the steps that may be spent from now on. */
  allow(effort: number): this {
    this.effort = effort;
    return this;
  }

  attempt(input: Input): Trial | undefined {
    if (!this.active) return undefined;
    const trial = this.run(input);
    this.effort -= trial.steps + RUN_OVERHEAD;
    const before = this.seen.size + this.met.size;
    for (const { key, outcome } of trial.comparisons.values()) {
      this.seen.add(goalOf(key, outcome));
      if (!trial.fault) this.met.add(goalOf(key, outcome));
    }
    if (this.seen.size + this.met.size > before || this.corpus.length === 0) {
      this.corpus.push(trial);
      this.agenda.push({ trial, waiting: [...trial.comparisons.values()] });
    }
    return trial;
  }

  /** Other data, in the next style. */
  private fresh(pinned: Input['pinned']): Input {
    const seed = this.seeds++;
    return { seed, style: STYLES[seed % STYLES.length], pinned };
  }

  /** The plain guess: each integer parameter that steers is the count. */
  guessed(count: number, style?: Input['style']): Input {
    const steering = this.bench.fn.parameters.filter(
      (each) => each.type.kind === 'int' && this.bench.steers(each),
    );
    const input = this.fresh(new Map(steering.map((parameter) => [parameterName(parameter), count])));
    return { ...input, style: style ?? input.style };
  }

  guess(counts: readonly number[], style?: Input['style']): void {
    for (const count of counts) {
      const input = this.guessed(count, style);
      if (this.attempt(input)?.fault?.kind === 'endless' && input.pinned.size === 0) return;
    }
  }

  /** The same counts and pointers with other data. */
  varied({ world }: Trial): Input {
    const pinned = new Map(world.input.pinned);
    const origins = new Set<Definition>();
    for (const { name, origin, value } of world.variables) {
      if (this.bench.steers(origin) && !origins.has(origin)) pinned.set(name, value);
      origins.add(origin);
    }
    const script = [...(world.input.script ?? [])].filter(([origin]) => this.bench.steers(origin));
    return { ...this.fresh(pinned), ...(script.length > 0 && { script: new Map(script) }) };
  }

  /** Works towards each goal that is one turned comparison away from some run. */
  pursueGoals(): void {
    while (this.active && this.agenda.length > 0) {
      // Runs that end are cheap to vary. Among the others, the newest has come furthest.
      const ended = this.agenda.findLastIndex(({ trial }) => trial.fault?.kind !== 'endless');
      const index = ended >= 0 ? ended : this.agenda.length - 1;
      const { trial, waiting } = this.agenda[index];
      const comparison = waiting.pop();
      if (!comparison) {
        this.agenda.splice(index, 1);
        continue;
      }
      const goal = goalOf(comparison.key, !comparison.outcome);
      const tries = this.tries.get(goal) ?? 0;
      if (this.met.has(goal) || tries >= TRIES_PER_GOAL) continue;
      this.tries.set(goal, tries + 1);
      const turned = this.influences(trial, comparison).reduce<Trial | undefined>(
        (found, variable) =>
          found && !found.fault ? found : (this.turn(trial, comparison, variable) ?? found),
        undefined,
      );
      // The path may be right and only the data wrong, as with a zero divisor.
      if (turned?.fault && turned.fault.kind !== 'endless')
        this.attempt({ ...this.varied(turned), style: 'positive' });
    }
  }

  /** The variables that a comparison may depend on: the latest from each origin, latest first. */
  private influences({ world }: Trial, { instruction, known }: Comparison): Variable[] {
    const sources =
      this.sources.get(instruction) ??
      this.bench.flow.sources(instruction.opcode === 'switch' ? instruction.operands : [local(instruction)]);
    this.sources.set(instruction, sources);
    const latest = new Map(world.variables.slice(0, known).map((variable) => [variable.origin, variable]));
    const direct = [...latest.values()].filter(
      ({ origin }) => sources.has(origin) || this.bench.isForeign(origin),
    );
    return direct.reverse().slice(0, VARIABLES_PER_GOAL);
  }

  /** Looks for a value of one variable that gives a comparison its other outcome. */
  private turn(
    base: Trial,
    { key, outcome, gap }: Comparison,
    { name, type, value }: Variable,
  ): Trial | undefined {
    let turned: Trial | undefined;
    const gapAfter = (step: number): number | undefined => {
      const moved = fitted(type, Number(value) + step);
      const trial = moved === undefined ? undefined : this.attempt(pinning(base.world.input, name, moved));
      const comparison = trial?.comparisons.get(key);
      if (comparison && comparison.outcome !== outcome) turned = trial;
      return comparison?.gap;
    };
    const unit = type.kind === 'pointer' ? this.bench.runtime.space.grain : 1;
    let slope = 0;
    for (const probe of PROBES) {
      slope = ((gapAfter(probe * unit) ?? gap) - gap) / (probe * unit);
      if (turned || slope !== 0) break;
    }
    let [step, reached] = [0, gap];
    for (let round = 0; round < SECANT_ROUNDS && slope !== 0 && !turned; round++) {
      // A gap of zero settles an equality. An inequality may need one more, on one side or the other.
      const target = reached !== 0 ? 0 : gap > 0 || (gap === 0 && round % 2 === 0) ? -1 : 1;
      const change = (target - reached) / slope;
      step += type.kind === 'float' ? change : Math.sign(change) * Math.ceil(Math.abs(change));
      const next = gapAfter(step);
      if (next === undefined) break;
      slope = next === reached ? slope / 2 : (next - gap) / step || slope;
      reached = next;
    }
    // Landing right on the boundary may have left a pointer between two elements.
    if (turned?.fault && turned.fault.kind !== 'endless' && unit > 1)
      gapAfter((Math.trunc(step / unit) + Math.sign(slope) * -Math.sign(gap || -1)) * unit);
    return turned;
  }

  /** Changes a variable or two at random, for what no gap points to. */
  wander(runs: number): void {
    const { random } = this;
    for (let run = 0; run < runs && this.active && this.corpus.length > 0; run++) {
      const base = random.pick(this.corpus);
      const numbers = base.world.variables.filter(({ type }) => type.kind === 'int').slice(0, 12);
      let input = this.varied(base);
      for (let changes = 1 + random.below(2); changes > 0 && numbers.length > 0; changes--) {
        const { name } = random.pick(numbers);
        const limit = random.pick([4, this.bench.depth + 2, this.bench.depth + 2, 48]);
        input = pinning(input, name, random.below(limit) - random.pick([0, 0, 0, 3]));
      }
      this.attempt(input);
    }
  }
}
