// Gives one test of one iteration its other outcome, by Korel's alternating variable method: change one number at a
// time, latest first, and keep any change that narrows the gap between the test's operands. We depart from it by
// trying the gap itself and the constants of the condition as values, which settles most tests at the first try.
import { local } from '../ir/values';
import { type Scalar, listOf } from './data';
import type { Definition } from './flow';
import { type Variable, fitted } from './inputs';
import { narrow, rangeOf, wrap } from './integers';
import { type Probe, type Prober, type Reading, type Test, replaying } from './probe';
import { Random } from './random';

const SECANT_ROUNDS = 4;
const MOST = { direct: 8, indirect: 4, constants: 8 };
/** A test that has resisted this many more times than it has yielded is left alone. */
const PATIENCE = 3;
/** Regions from here on are far from those that a run hands out by itself. */
const SPARE_REGIONS = 610;

interface Clues {
  readonly sources: ReadonlySet<Definition>;
  readonly constants: readonly Scalar[];
  failures: number;
}

/** One attempt on one test. `probe` is the nearest run so far. */
class Climb {
  turned?: Probe;

  constructor(
    private readonly prober: Prober,
    public probe: Probe,
    public reading: Reading,
    private readonly kept: readonly Reading[],
  ) {}

  get over(): boolean {
    return this.turned !== undefined || this.prober.effort <= 0;
  }

  /** The gap once these variables of `base` have the value; absent if the run no longer comes to the test. */
  try(base: Probe, indices: readonly number[], wanted: Scalar): number | undefined {
    const variables = base.variables.slice();
    for (const index of indices) {
      const { type } = variables[index];
      const value =
        typeof wanted === 'bigint' && type.kind === 'int'
          ? wrap(type.bits, wanted)
          : fitted(type, Number(wanted));
      if (value !== undefined) variables[index] = { ...variables[index], value };
    }
    if (this.over || indices.every((index) => variables[index].value === base.variables[index].value))
      return undefined;
    const probe = this.prober.run(replaying(base.input, variables), base.iteration);
    const reading = probe.readings.get(this.reading.test);
    if (!reading || probe.iteration !== base.iteration || probe.end === 'halts') return undefined;
    if (this.kept.some(({ test, outcome }) => probe.readings.get(test)?.outcome === !outcome))
      return undefined;
    if (reading.outcome !== this.reading.outcome) this.turned = probe;
    // The variables are known by their places, so those must not shift.
    else if (Math.abs(reading.gap) < Math.abs(this.reading.gap) && reading.known === this.reading.known)
      [this.probe, this.reading] = [probe, reading];
    return reading.gap;
  }

  /** The secant method. A gap of zero settles an equality; an inequality may need a step more, to either side. */
  closeGap(index: number, unit: number): void {
    const [base, { gap }] = [this.probe, this.reading];
    const { type, value } = base.variables[index];
    const gapAfter = (step: number): number | undefined => this.try(base, [index], Number(value) + step);
    let [step, reached] = [0, gap];
    for (const trial of [-gap, gap, unit, -unit, 16 * unit])
      if (reached === gap) [step, reached] = [trial, gapAfter(trial) ?? gap];
    for (let round = 0; round < SECANT_ROUNDS && reached !== gap && reached !== 0; round++) {
      const exact = (step * gap) / (gap - reached);
      step = type.kind === 'float' ? exact : Math.sign(exact) * Math.ceil(Math.abs(exact));
      reached = gapAfter(step) ?? gap;
    }
    if (this.probe === base && reached === gap) return;
    const nearest = this.probe;
    for (const beyond of [unit, -unit, 16 * unit, -16 * unit])
      this.try(nearest, [index], Number(nearest.variables[index].value) + beyond);
  }
}

export class Turner {
  private readonly clues = new Map<Test, Clues>();
  private readonly random = new Random(2);

  constructor(private readonly prober: Prober) {}

  /** Forgets which tests have resisted, since other data may suit them better. */
  forgive(): void {
    this.clues.clear();
  }

  /** A run like `probe` in which the test of `reading` goes the other way, and those of `kept` do not. */
  turn(probe: Probe, reading: Reading, kept: readonly Reading[] = []): Probe | undefined {
    if (this.prober.effort <= 0) return undefined;
    const clues = this.cluesTo(reading.test, probe);
    if (clues.failures >= PATIENCE) return undefined;
    const climb = new Climb(this.prober, probe, reading, kept);
    const { direct, indirect } = this.influences(probe, reading, clues);
    const isNumber = (index: number): boolean => probe.variables[index].type.kind !== 'pointer';
    const { space } = this.prober.bench.runtime;
    for (const index of direct) {
      if (climb.over) break;
      const { origin, value } = probe.variables[index];
      if (isNumber(index)) climb.closeGap(index, 1);
      else if (!this.prober.bench.dereferences(origin)) climb.closeGap(index, space.grain);
      // A link of a list ends it, goes on to a new node, or leads to the node that is sought.
      else
        for (const link of value === 0
          ? [space.region(SPARE_REGIONS + index)]
          : [0, Number(value) - reading.gap, Number(value) + reading.gap].filter(
              (address) => address === 0 || space.isRegion(address),
            ))
          climb.try(probe, [index], link);
    }
    const numbers = [...direct, ...indirect].filter(isNumber);
    const newest = direct.filter((index) => isNumber(index) && index >= probe.starts[probe.iteration]);
    if (newest.length > 1) for (const value of [...clues.constants, 0]) climb.try(climb.probe, newest, value);
    for (const index of numbers) {
      if (climb.over) break;
      for (const value of this.guesses(probe.variables[index], clues)) climb.try(climb.probe, [index], value);
      climb.closeGap(index, 1);
    }
    clues.failures += climb.turned ? -1 : 1;
    return climb.turned;
  }

  private cluesTo(test: Test, { readings }: Probe): Clues {
    const known = this.clues.get(test);
    if (known) return known;
    const { instruction } = test;
    const { flow } = this.prober.bench;
    const sources = flow.sources(
      instruction.opcode === 'switch' ? instruction.operands : [local(instruction)],
    );
    // The other tests of the iteration may decide whether a sum is added to.
    const constants = [instruction, ...sources, ...[...readings.keys()].map((other) => other.instruction)]
      .flatMap((source) => ('opcode' in source ? source.operands : []))
      .flatMap((value): Scalar[] =>
        value.kind === 'int' ? [narrow(value.value)] : value.kind === 'float' ? [value.value] : [],
      );
    const clues = { sources, constants: [...new Set(constants)].slice(0, MOST.constants), failures: 0 };
    this.clues.set(test, clues);
    return clues;
  }

  /**
   * Places among the variables. The test is computed from the `direct` ones: the latest of each origin, and then
   * earlier ones, for a sum. The `indirect` ones are the latest of the rest, which may reach it through memory.
   */
  private influences(
    { variables }: Probe,
    { known }: Reading,
    { sources }: Clues,
  ): { direct: number[]; indirect: number[] } {
    const { bench } = this.prober;
    const origins = new Set<Definition>();
    const [latest, earlier, indirect]: number[][] = [[], [], []];
    for (let index = known - 1; index >= 0; index--) {
      const { origin, type } = variables[index];
      const isParameter = !('opcode' in origin);
      if (type.kind === 'pointer' && (origins.has(origin) || (isParameter && bench.dereferences(origin))))
        continue;
      if (sources.has(origin) || bench.isForeign(origin))
        (origins.has(origin) ? earlier : latest).push(index);
      else indirect.push(index);
      origins.add(origin);
    }
    return {
      direct: [...latest, ...earlier].slice(0, MOST.direct),
      indirect: indirect.slice(0, MOST.indirect),
    };
  }

  /** For a condition whose gap says little, such as a mask or a hash. */
  private guesses({ type }: Variable, { constants }: Clues): Scalar[] {
    const extremes = type.kind === 'int' ? rangeOf(type.bits, true) : [1e6, -1e6, NaN];
    const drawn = listOf(4, () => this.random.below(64) - 16);
    return [...new Set([...constants, 0, 1, -1, ...drawn, ...extremes])];
  }
}
