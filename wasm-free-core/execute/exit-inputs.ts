// Finds data on which a loop leaves by each of its exits, in each early iteration and in late ones.
//
// First comes a *quiet* run, built one iteration at a time: wherever the loop leaves, a test is turned so that it
// stays. Turning the tests of iteration k of that run then gives the ways to leave in k. Some of them change only a
// setting, such as `n`; those are counts, and joining one to another way puts that exit in the last iterations.
import { type Scalar, listOf } from './data';
import type { Definition } from './flow';
import { type Input, STYLES, type Variable, scriptOf } from './inputs';
import { type Probe, type Prober, type Reading, type Test, replaying } from './probe';
import { Turner } from './turner';

/** How many runs that differ in one iteration are varied further. */
const MOST_VARIANTS = 12;
/** An iteration is late if it comes this many after the pipeline has filled. */
const LATE = 12;
const LONGEST_QUIET_RUN = 4096;

interface Variant {
  readonly probe: Probe;
  /** The last test that was turned to get it. */
  readonly test: Test;
}

const signatureOf = ({ readings }: Probe): string =>
  [...readings.values()].map(({ test, outcome }) => `${test.id}${outcome ? '+' : '-'}`).join('');

const range = (from: number, to: number): number[] => listOf(to - from, (index) => from + index);

export class ExitInputs {
  private readonly turner: Turner;
  private seeds = 1000;
  private rounds = 0;

  constructor(
    private readonly prober: Prober,
    private readonly stages: number,
    private readonly knownTrips?: number,
  ) {
    this.turner = new Turner(prober);
  }

  /** Each of these leaves the loop. `start` reaches it, and its data are kept where they will do. */
  *from(start: Input): Generator<Input> {
    const { stages, knownTrips } = this;
    this.turner.forgive();
    const late = stages + LATE;
    let quiet = this.quietRun(start, late + stages + 1);
    // A loop that is tested at the top has its first test before the pipeline, so one more iteration is early.
    const early = range(0, stages + 3);
    // The effort may not last for them all, so they take turns to come first.
    const iterations = this.rounds++ % 2 === 0 ? early.toReversed().toSpliced(1, 0, late) : [...early, late];
    yield* this.leaving(quiet, iterations);
    if (knownTrips !== undefined && knownTrips <= LONGEST_QUIET_RUN && quiet.end === 'stays')
      quiet = this.quietRun(repeating(quiet, knownTrips), knownTrips);
    if (quiet.end === 'leaves')
      yield* this.leaving(
        quiet,
        range(Math.max(early.length, quiet.iteration - stages), quiet.iteration + 1),
      );
  }

  /** The longest run that can be found, up to iteration `last`. Half the effort is left for other work. */
  private quietRun(start: Input, last: number): Probe {
    const { prober } = this;
    const reserve = prober.effort / 2;
    let probe = prober.run(start, last);
    while (probe.end !== 'stays' && probe.iteration >= 0 && prober.effort > reserve) {
      const onward = this.staying(probe);
      if (!onward) break;
      const script = scriptOf(onward.variables);
      // What `start` prescribes for the later iterations still holds.
      for (const [origin, values] of start.script ?? []) {
        const known = script.get(origin) ?? [];
        script.set(origin, [...known, ...values.slice(known.length)]);
      }
      probe = prober.run({ ...start, pinned: new Map(), script }, last);
    }
    return probe;
  }

  private staying(probe: Probe): Probe | undefined {
    if (probe.end === 'leaves')
      for (const variant of this.variants(probe)) if (variant.probe.end === 'stays') return variant.probe;
    for (const other of this.redrawn(probe)) if (other.end === 'stays') return other;
    return undefined;
  }

  /** The last iteration with other data, in each style. */
  private *redrawn({ input, variables, starts, iteration }: Probe): Generator<Probe> {
    const before = replaying(input, variables.slice(0, starts[iteration]));
    for (const style of STYLES) yield this.prober.run({ ...before, style, seed: this.seeds++ }, iteration);
  }

  /** Runs that take other paths through the last iteration, those with the fewest turned tests first. */
  private *variants(start: Probe, settled: ReadonlySet<Test> = new Set()): Generator<Variant> {
    const seen = new Set([signatureOf(start)]);
    const queue = [{ probe: start, kept: [] as Reading[], open: [...start.readings.values()] }];
    for (const { probe: base, kept, open } of queue)
      for (const reading of open.toReversed()) {
        const { test } = reading;
        const probe = settled.has(test) ? undefined : this.turner.turn(base, reading, kept);
        if (!probe) continue;
        yield { probe, test };
        const signature = signatureOf(probe);
        if (probe.end !== start.end || seen.has(signature) || queue.length >= MOST_VARIANTS) continue;
        seen.add(signature);
        const turned = [...kept, { ...reading, outcome: !reading.outcome }];
        // What may help next is a test that has just come within reach, or another part of an exit's condition.
        const mayHelp = ({ test: other }: Reading): boolean =>
          !turned.some((each) => each.test.instruction === other.instruction) &&
          (!base.readings.has(other) || (test.feedsExit && other.feedsExit));
        queue.push({ probe, kept: turned, open: [...probe.readings.values()].filter(mayHelp) });
      }
  }

  /** The runs that leave in the last iteration of `probe`, each by the test that made it leave. */
  private waysOut(probe: Probe): Map<Test, Probe> {
    const ways = new Map<Test, Probe>();
    const settled = new Set<Test>();
    for (const variant of this.variants(probe, settled)) {
      if (variant.probe.end !== 'leaves') continue;
      ways.set(variant.test, variant.probe);
      settled.add(variant.test);
    }
    return ways;
  }

  private *leaving(quiet: Probe, iterations: readonly number[]): Generator<Input> {
    const { prober, stages } = this;
    const counts = new Counts(prober, this.turner, quiet);
    if (quiet.end === 'leaves') yield counts.base;
    for (const iteration of iterations.filter((each) => each <= quiet.iteration)) {
      if (prober.effort <= 0) return;
      const others: Probe[] = [];
      for (const [test, way] of this.waysOut(prober.run(counts.base, iteration))) {
        yield way.input;
        if (!counts.learn(test, way)) others.push(way);
      }
      const lasts = range(iteration, Math.min(iteration + stages, quiet.iteration) + 1);
      for (const way of others)
        for (const settings of lasts.flatMap((last) => counts.endingIn(last)))
          yield { ...way.input, script: new Map([...scriptOf(way.variables), ...scriptOf(settings)]) };
    }
  }
}

/** The tests of a quiet run that a setting turns: a number that the whole run asks for only once. */
class Counts {
  /** The input of the quiet run. */
  readonly base: Input;
  private readonly settings = new Map<Definition, Scalar>();
  /** For each count, the settings that must change for it to end the loop, by the iteration in which it does. */
  private readonly found = new Map<Test, Map<number, Variable[]>>();

  constructor(
    private readonly prober: Prober,
    private readonly turner: Turner,
    { input, variables, starts }: Probe,
  ) {
    this.base = replaying(input, variables);
    for (const { origin, value } of variables.slice(0, starts.at(1)))
      if (this.base.script?.get(origin)?.length === 1) this.settings.set(origin, value);
  }

  /** Returns whether this way out is a count. */
  learn(test: Test, way: Probe): boolean {
    const changed = this.changedIn(way);
    if (changed.length === 0) return false;
    this.found.set(test, (this.found.get(test) ?? new Map<number, Variable[]>()).set(way.iteration, changed));
    return true;
  }

  /** For each count that can end the loop in iteration `last`, the settings that make it. */
  endingIn(last: number): Variable[][] {
    return [...this.found].flatMap(([test, byIteration]) => {
      const changed = byIteration.get(last) ?? this.solve(test, last);
      byIteration.set(last, changed);
      return changed.length > 0 ? [changed] : [];
    });
  }

  private solve(test: Test, last: number): Variable[] {
    const probe = this.prober.run(this.base, last);
    const reading = probe.readings.get(test);
    const way = reading && this.turner.turn(probe, reading);
    return way ? this.changedIn(way) : [];
  }

  private changedIn({ variables }: Probe): Variable[] {
    return variables.filter(({ origin, value }) => !Object.is(this.settings.get(origin) ?? value, value));
  }
}

/** An input that has the data of a quiet run over and over, since they are likely to be quiet again. */
function repeating({ input, variables, starts }: Probe, trips: number): Input {
  const steady = variables.slice(starts[1]).filter(({ type }) => type.kind !== 'pointer');
  const repeats = range(0, Math.ceil(trips / (starts.length - 1))).flatMap(() => steady);
  return replaying(input, [...variables, ...repeats]);
}
