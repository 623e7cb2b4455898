// Checks a transformed function against its original by running both on inputs that are sought for the purpose.
// This is testing, not proof: `passed` says that every run agreed and that the runs covered the pipeline.
import { type Cfg, buildCfg } from '../ir/cfg';
import type { Func, Module } from '../ir/module';
import { Bench, type Subject, type Trial } from './bench';
import { listOf } from './data';
import type { Input } from './inputs';
import { Program } from './interpreter';
import { overlapping } from './overlaps';
import { Search } from './search';
import type { Verification, WatchedLoop } from './verdicts';

export interface EquivalenceInput {
  readonly module: Module;
  readonly original: Func;
  readonly transformed: Func;
  readonly loops: readonly WatchedLoop[];
  readonly assumeNoAlias: boolean;
}

/** The steps that one run may take, in each round. A further round is for loops that are long by nature. */
const LONGER_RUNS = [600_000, 24_000_000];
/** The steps that one part of the search may take, at least and at most. */
const EFFORT = { least: 120_000, most: 1_000_000 };
const OVERLAPS = 40;

/** What the runs so far have shown of one loop. */
class Coverage {
  readonly trips = new Set<number>();
  readonly blocks = new Set<string>();
  /** The agreeing run in which it made the most trips, short of a long run. */
  sample?: { readonly trial: Trial; readonly trips: number };
  /** The run in progress: the trips of each entry to the loop, and the blocks seen. */
  entries: number[] = [];
  private readonly visited = new Set<string>();

  constructor(
    private readonly loop: WatchedLoop,
    private readonly cfg: Cfg,
  ) {}

  counter(from: string, to: string): (() => void) | undefined {
    const { prologs, kernel } = this.loop;
    if (to !== kernel && !prologs.includes(to)) return undefined;
    const enters = prologs.length > 0 ? to === prologs[0] : !this.cfg.dominates(kernel, from);
    return () => {
      if (enters || this.entries.length === 0) this.entries.push(0);
      this.entries[this.entries.length - 1]++;
      this.visited.add(to);
    };
  }

  beginRun(): void {
    this.entries = [];
    this.visited.clear();
  }

  keepRun(trial: Trial): void {
    for (const label of this.visited) this.blocks.add(label);
    for (const trips of this.entries.length > 0 ? this.entries : [0]) {
      this.trips.add(trips);
      const ideal = 2 * this.loop.prologs.length + 4;
      if (trips > 0 && (!this.sample || Math.abs(trips - ideal) < Math.abs(this.sample.trips - ideal)))
        this.sample = { trial, trips };
    }
  }

  /** The first block that has yet to run. */
  get missing(): string | undefined {
    const { prologs, kernel } = this.loop;
    if (this.blocks.size === 0) return 'the loop';
    const index = prologs.findIndex((label) => !this.blocks.has(label));
    return index >= 0 ? `prolog ${index}` : this.blocks.has(kernel) ? undefined : 'the kernel';
  }
}

class Check {
  private readonly bench: Bench;
  private readonly subject: Subject;
  private readonly coverage: readonly Coverage[];
  private readonly size: number;
  /** How many times as many steps the transformed code may take. */
  private readonly slack: number;
  private runs = 0;
  private tooLong = false;
  private misbehaviour?: string;
  private failure?: { readonly reason: string; readonly blamed: readonly Coverage[] };

  constructor({ module, original, transformed, loops, assumeNoAlias }: EquivalenceInput) {
    const stages = loops.reduce((most, { prologs }) => Math.max(most, prologs.length + 1), 1);
    // A loop that is tested at the top makes S + 2 trips in S + 3 tests.
    this.bench = new Bench(module, original, assumeNoAlias, stages + 3);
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
    this.size = this.bench.flow.instructions.length;
    this.slack =
      16 + transformed.blocks.reduce((sum, block) => sum + block.instructions.length, 0) / this.size;
  }

  private try(input: Input, budget: number): Trial {
    const trial = this.bench.run(input, budget);
    if (trial.fault) {
      if (trial.fault.kind === 'endless') this.tooLong = true;
      else this.misbehaviour ??= trial.fault.message;
      return trial;
    }
    for (const each of this.coverage) each.beginRun();
    const difference = this.bench.compare(trial, this.subject, this.slack * (trial.steps + this.size));
    if (difference && trial.arbitrary) return trial;
    this.runs++;
    if (difference) {
      const entered = this.coverage.filter(({ entries }) => entries.length > 0);
      const reason = `With ${trial.world.summary()}, the transformed code ${difference.detail}.`;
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
    return search;
  }

  private get incomplete(): boolean {
    return !this.failure && this.coverage.some(({ missing }) => missing !== undefined);
  }

  private explore(search: Search, effort: number): void {
    const { depth } = this.bench;
    search.allow(Math.max(effort, this.size * depth * depth)).guess(listOf(depth + 1, (count) => count));
    search.allow(effort * 2).pursueGoals();
    if (this.incomplete) {
      search.allow(effort).wander(200);
      search.allow(effort * 2).pursueGoals();
    }
    search.allow(effort / 2).guessLong();
    search.allow(effort / 2).guess([-1, -depth]);
    this.vary(search, effort);
    search.allow(effort / 2).wander(24);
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

  run(): Verification[] {
    const effort = Math.min(Math.max(EFFORT.least, 1000 * this.size), EFFORT.most);
    this.explore(this.searchWith(Math.max(8000, 4 * (this.bench.depth + 40) * this.size)), effort);
    for (const [round, budget] of LONGER_RUNS.entries()) {
      if (!this.incomplete || !this.tooLong) break;
      this.tooLong = false;
      const search = this.searchWith(budget);
      for (let count = 1, allowed = search.allow(budget); allowed.active && this.incomplete; count++)
        search.guess([count], 'positive');
      if (round === 0 && this.incomplete) search.allow(4 * budget).pursueGoals();
      this.vary(search, LONGER_RUNS[0] / 2);
    }
    return this.coverage.map((each) => ({
      ...this.verdict(each),
      runs: this.runs,
      trips: [...each.trips].sort((a, b) => a - b),
    }));
  }

  private verdict(coverage: Coverage): Pick<Verification, 'status' | 'reason'> {
    if (this.failure?.blamed.includes(coverage)) return { status: 'failed', reason: this.failure.reason };
    if (this.failure)
      return { status: 'skipped', reason: 'The check stopped at a fault in another loop of this function.' };
    if (coverage.missing === undefined) return { status: 'passed' };
    const obstacle = this.tooLong
      ? ' and lets the original end within the steps allowed'
      : this.misbehaviour && ` without undefined behaviour: the original ${this.misbehaviour}`;
    return {
      status: 'skipped',
      reason: `No input was found that runs ${coverage.missing}${obstacle ?? ''}.`,
    };
  }
}

/** One verdict for each of `loops`. */
export function checkEquivalence(input: EquivalenceInput): Verification[] {
  return input.loops.length === 0 ? [] : new Check(input).run();
}
