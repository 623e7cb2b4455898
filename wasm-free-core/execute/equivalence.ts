// Checks a transformed function against its original by running both on inputs that are sought for the purpose.
// This is testing, not proof: `passed` says that every run agreed and that the runs covered the pipeline.
import { findLoops } from '../analysis/loops';
import { buildCfg } from '../ir/cfg';
import { instructionsOf } from '../ir/edit';
import type { Func, Module } from '../ir/module';
import { Bench, type Subject, type Trial } from './bench';
import { Coverage, rising } from './coverage';
import { shorterBounds, withBounds, withShorterCounters } from './curtail';
import { listOf } from './data';
import { ExitInputs } from './exit-inputs';
import type { Input, Style } from './inputs';
import { plus } from './integers';
import { Program, costOf } from './interpreter';
import { overlapping } from './overlaps';
import { Prober, replaying } from './probe';
import { elementCounts, lanesOf } from './remainders';
import { Search, pinning } from './search';
import type { Verification, WatchedLoop } from './verdicts';

export interface EquivalenceInput {
  readonly module: Module;
  readonly original: Func;
  readonly transformed: Func;
  readonly loops: readonly WatchedLoop[];
  readonly assumeNoAlias: boolean;
}

/** The steps that one run may take, where a loop is long by nature. */
const LONG_RUN = 400_000;
const LONGEST_RUN = 20_000_000;
/** The steps that one part of the search may take, at least and at most. */
const EFFORT = { least: 120_000, most: 1_000_000 };
const OVERLAPS = 40;
/** A trip is long if it is this much more than the short ones. */
const LONG_TRIP = 12;
const PUSHES = [30, -30, 150, -150, 2000];
/** The data that side exits are sought in. All but the first two are tried only while there is more to gain. */
const EXIT_STYLES: readonly Style[] = ['signed', 'positive', 'sparse', 'binary', 'quiet', 'wide'];

/** Says which side exits no run took, counting from 1. */
function untakenExits({ exits }: Coverage): string | undefined {
  const numbers = exits.flatMap(({ iterations }, index) => (iterations.length === 0 ? index + 1 : []));
  if (numbers.length === 0) return undefined;
  const which = exits.length === 1 ? 'the side exit' : `side exit ${numbers.join(' or ')} of ${exits.length}`;
  return `No input was found that takes ${which}.`;
}

const untriedTrips = ({ untriedWays }: Coverage): string | undefined =>
  untriedWays.length > 0 ? `No trip count was found that ${untriedWays.join(', or that ')}.` : undefined;

/** Kernel-only code runs its whole kernel once for each stage, even for a single trip, and each time it is entered. */
function drainSlack(original: Func, transformed: Func, loops: readonly WatchedLoop[]): number {
  const drains = loops.reduce((sum, { kernel, drainPasses = 0 }) => {
    const blocks = transformed.blocks.filter(({ label }) => label === kernel);
    return sum + drainPasses * costOf(instructionsOf({ blocks }));
  }, 0);
  if (drains === 0) return 0;
  // No trip of the original takes fewer steps than its loop's header.
  return drains / Math.min(...findLoops(buildCfg(original)).map(({ header }) => costOf(header.instructions)));
}

class Check {
  private readonly bench: Bench;
  private readonly subject: Subject;
  private readonly coverage: readonly Coverage[];
  private readonly size: number;
  /** The trips that show all of the deepest pipeline, and the lanes of the widest. */
  private readonly depth: number;
  private readonly lanes: number;
  /** How many times as many steps the transformed code may take. */
  private readonly slack: number;
  private runs = 0;
  /** The first input that ran out of steps, and how many the most hopeful such run seemed to need. */
  private tooLong?: Input;
  private forecast = Infinity;
  private misbehaviour?: string;
  private failure?: { readonly reason: string; readonly blamed: readonly Coverage[] };

  constructor({ module, original, transformed, loops, assumeNoAlias }: EquivalenceInput) {
    const stages = loops.reduce(
      (most, { prologs, drainPasses }) => Math.max(most, (drainPasses ?? prologs.length) + 1),
      1,
    );
    // A loop that is tested at the top makes S + 2 trips in S + 3 tests.
    // An unrolled kernel needs room for two passes, and so for every number of leftover iterations.
    this.depth = stages + 1 + 2 * loops.reduce((most, { unroll = 1 }) => Math.max(most, unroll), 1);
    const kernels = new Set(loops.map(({ kernel }) => kernel));
    const copies = loops.reduce((most, { unrolled = 1 }) => Math.max(most, unrolled), 1);
    this.lanes = copies * lanesOf(transformed.blocks.filter(({ label }) => kernels.has(label)));
    // Where a pass made the vectors or the copies, each lane or copy is a trip of the original.
    const widening = Math.ceil(this.lanes / lanesOf(original.blocks));
    this.bench = new Bench(module, original, assumeNoAlias, this.depth * widening);
    const cfg = buildCfg(transformed);
    this.coverage = loops.map((loop) => new Coverage(loop, cfg));
    const edge = (from: string, to: string): (() => boolean) | undefined => {
      const counters = this.coverage.flatMap((each) => each.counter(from, to) ?? []);
      if (counters.length === 0) return undefined;
      return () => {
        for (const count of counters) count();
        return false;
      };
    };
    this.subject = { program: new Program(this.bench.runtime, transformed, { edge }) };
    this.size = costOf(this.bench.flow.instructions);
    this.slack =
      16 + costOf(instructionsOf(transformed)) / this.size + drainSlack(original, transformed, loops);
  }

  private try(input: Input, budget: number): Trial {
    const trial = this.bench.run(input, budget);
    if (trial.fault) {
      if (trial.fault.kind === 'endless') {
        this.tooLong ??= input;
        this.forecast = Math.min(this.forecast, this.bench.forecast(trial));
      } else this.misbehaviour ??= trial.fault.message;
      return trial;
    }
    for (const each of this.coverage) each.beginRun();
    const difference = this.bench.compare(trial, this.subject, this.slack * (trial.steps + this.size));
    if (difference && trial.arbitrary) return trial;
    this.runs++;
    if (difference) {
      const entered = this.coverage.filter(({ entries }) => entries.length > 0);
      const departure = entered.flatMap(({ departures }) => departures).at(-1);
      const leaves = departure ? `takes a side exit in iteration ${departure.iteration} and ` : '';
      const reason = `With ${trial.world.summary()}, the transformed code ${leaves}${difference.detail}.`;
      this.failure = { reason, blamed: entered.length > 0 ? entered : this.coverage };
    } else for (const each of this.coverage) each.keepRun(trial);
    return trial;
  }

  private searchWith(budget: number): Search {
    const search: Search = new Search(this.bench, (input) => {
      const trial = this.try(input, budget);
      if (this.failure) search.stop();
      return trial;
    });
    if (this.failure) search.stop();
    return search;
  }

  private get incomplete(): boolean {
    return !this.failure && this.coverage.some(({ missing }) => missing !== undefined);
  }

  private explore(search: Search, effort: number): void {
    const { depth, lanes } = this;
    search.allow(Math.max(effort, this.size * depth * depth)).guess(listOf(depth + 1, (count) => count));
    if (lanes > 1) search.allow(effort * 2).guess(elementCounts(depth, lanes));
    search.allow(effort * 2).pursueGoals();
    const leavable = this.coverage.filter(({ exits }) => exits.length > 0);
    for (const each of leavable)
      this.takeExits(search, each, Math.max(EFFORT.least, (4 * effort) / leavable.length));
    if (this.failure) return;
    if (this.incomplete || this.coverage.some(({ untriedWays }) => untriedWays.length > 0)) {
      search.allow(effort).wander(200);
      search.allow(effort * 2).pursueGoals();
    }
    search.allow(effort / 2).guess([37, 100], 'positive');
    search.guess([61], 'quiet');
    search.allow(effort / 2);
    for (const each of this.coverage) this.lengthen(search, each);
    if (lanes > 1) for (const each of this.coverage) this.shiftRemainder(search.allow(effort / 2), each);
    search.allow(effort / 2).guess([-1, -depth]);
    this.vary(search, effort);
    search.allow(effort / 2).wander(24);
  }

  /** Steers the original out of the loop at chosen points. The pipeline then has to leave by the matching copy. */
  private takeExits(search: Search, coverage: Coverage, effort: number): void {
    const { header = '', prologs, unrolled = 1 } = coverage.loop;
    // The original makes up to `unrolled - 1` trips more than the unrolled loop covers.
    const knownTrips = coverage.loop.knownTrips && (coverage.loop.knownTrips + 1) * unrolled - 1;
    const loops = findLoops(buildCfg(this.bench.fn));
    const named = loops.findLast(({ labels }) => labels.has(header));
    // With a constant count, only runs of the full length come to the epilogs.
    const allowed = Math.min(effort * Math.max(1, (knownTrips ?? 0) / 16), Math.max(effort, 2 * EFFORT.most));
    const runs = this.searchWith(LONG_RUN / 4).allow(allowed);
    for (const loop of named?.innermost ? [named] : loops.filter(({ innermost }) => innermost)) {
      const prober = new Prober(this.bench, loop, LONG_RUN / 4);
      const inputs = new ExitInputs(prober, (prologs.length + 1) * unrolled, knownTrips);
      let progress = -1;
      for (const [round, style] of EXIT_STYLES.entries()) {
        const isStuck = coverage.exitProgress === progress && !coverage.missing && !untakenExits(coverage);
        if (!runs.active || (round >= 2 && (coverage.exitsCovered || isStuck))) break;
        progress = coverage.exitProgress;
        prober.effort = allowed / 2;
        const known = [...(coverage.sample ? [coverage.sample.trial] : []), ...search.corpus];
        const arrival = prober.arrival([search.guessed(round + 2), ...known.map(({ world }) => world.input)]);
        if (!arrival) break;
        const start = replaying(search.guessed(0, style), arrival);
        for (const input of inputs.from(start)) if (!runs.attempt(input)) break;
      }
    }
  }

  private vary(search: Search, effort: number): void {
    const samples = new Set(this.coverage.flatMap(({ sample }) => sample?.trial ?? []));
    for (const trial of samples) {
      search.allow(effort / samples.size);
      for (const input of overlapping(this.bench, search, trial, OVERLAPS)) search.attempt(input);
    }
    const bases = [...samples, ...search.corpus.filter(({ fault }) => fault?.kind !== 'endless')];
    search.allow(effort);
    for (let round = 0; round < 3; round++)
      for (const trial of bases.slice(0, 60))
        search.attempt({ ...search.varied(trial), ...(round === 0 && { style: 'signed' }) });
  }

  /** A count that is no parameter gets its remainders too: whatever steers is moved by one element at a time. */
  private shiftRemainder(search: Search, { sample }: Coverage): void {
    if (!sample) return;
    const { input, variables } = sample.trial.world;
    const steering = variables.filter(
      ({ type, origin }) => type.kind !== 'float' && this.bench.steers(origin),
    );
    const sizes = new Set([...sample.trial.accesses.keys()].map(({ codec }) => codec.bytes.length));
    for (const { name, type, value } of steering.slice(0, 4)) {
      for (const unit of type.kind === 'pointer' ? sizes : [1])
        for (let shift = 1; shift < this.lanes; shift++)
          search.attempt(pinning(input, name, plus(value, shift * unit)));
    }
  }

  /** Looks for a long trip, whatever the count is made from, by pushing each number that steers. */
  private lengthen(search: Search, coverage: Coverage): void {
    const { sample } = coverage;
    if (!sample) return;
    const { input, variables } = sample.trial.world;
    const numbers = variables.filter(({ type, origin }) => type.kind === 'int' && this.bench.steers(origin));
    for (const push of PUSHES)
      for (const { name, value } of numbers.slice(0, 4)) {
        if (Math.max(...coverage.trips) >= this.depth + LONG_TRIP) return;
        search.attempt(pinning(input, name, plus(value, push)));
      }
  }

  /** With short runs only. */
  runQuickly(): this {
    const effort = Math.min(Math.max(EFFORT.least, 1000 * this.size), EFFORT.most);
    this.explore(this.searchWith(Math.max(8000, 4 * (this.bench.depth + 40) * this.size)), effort);
    return this;
  }

  /** For the loops that no short run has covered. */
  runAtLength(budget: number): this {
    if (!this.incomplete || !this.tooLong || (budget > LONG_RUN && this.forecast > budget)) return this;
    this.tooLong = undefined;
    this.forecast = Infinity;
    const search = this.searchWith(budget).allow(budget);
    for (let count = 1; count <= this.bench.depth && this.incomplete; count++)
      search.guess([count], 'positive');
    if (this.incomplete && budget === LONG_RUN) search.allow(4 * budget).pursueGoals();
    if (budget === LONG_RUN) this.vary(search, LONG_RUN / 4);
    return this;
  }

  /** An input that was too long to run, if that may be why a loop is not covered. */
  get obstacle(): Input | undefined {
    return this.incomplete ? this.tooLong : undefined;
  }

  verdicts(): Verification[] {
    return this.coverage.map((each) => ({
      ...this.verdict(each),
      runs: this.runs,
      trips: rising(each.trips),
      ...(each.exits.length > 0 && { exits: each.exits }),
    }));
  }

  private verdict(coverage: Coverage): Pick<Verification, 'status' | 'reason'> {
    if (this.failure?.blamed.includes(coverage)) return { status: 'failed', reason: this.failure.reason };
    if (this.failure)
      return { status: 'skipped', reason: 'The check stopped at a fault in another loop of this function.' };
    if (coverage.missing === undefined) {
      const reason = untakenExits(coverage) ?? untriedTrips(coverage);
      return { status: 'passed', ...(reason && { reason }) };
    }
    // Once the loop has run well, a fault on some other input explains nothing.
    const misbehaviour = coverage.blocks.size === 0 ? this.misbehaviour : undefined;
    const obstacle = this.tooLong
      ? ' and lets the original end within the steps allowed'
      : misbehaviour && ` without undefined behaviour: the original ${misbehaviour}`;
    return {
      status: 'skipped',
      reason: `No input was found that runs ${coverage.missing}${obstacle ?? ''}.`,
    };
  }
}

/** A pass may have relied on the real bounds, so a difference under shorter ones proves nothing. */
function checkCurtailed(input: EquivalenceInput, obstacle: Input): Verification[] | undefined {
  const benchFor = (fn: Func): Bench => new Bench(input.module, fn, input.assumeNoAlias, 2);
  const bounds = shorterBounds(input.original, benchFor, obstacle, LONG_RUN);
  if (bounds.size === 0) return undefined;
  const original = withBounds(input.original, bounds);
  const transformed = withBounds(withShorterCounters(input.transformed, input.original, bounds), bounds);
  const verdicts = new Check({ ...input, original, transformed })
    .runQuickly()
    .runAtLength(LONG_RUN)
    .verdicts();
  if (verdicts.some(({ status }) => status !== 'passed')) return undefined;
  return verdicts.map((verdict) => ({
    ...verdict,
    reason: `The outer loops were cut short in both versions. ${verdict.reason ?? ''}`.trim(),
  }));
}

/** One verdict for each of `loops`. */
export function checkEquivalence(input: EquivalenceInput): Verification[] {
  if (input.loops.length === 0) return [];
  const check = new Check(input).runQuickly().runAtLength(LONG_RUN);
  const { obstacle } = check;
  return (obstacle && checkCurtailed(input, obstacle)) ?? check.runAtLength(LONGEST_RUN).verdicts();
}
