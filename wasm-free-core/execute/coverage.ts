import type { Cfg } from '../ir/cfg';
import { listed } from '../wording';
import type { Trial } from './bench';
import { listOf } from './data';
import type { ExitCoverage, WatchedLoop } from './verdicts';

/** A copy of a side exit being taken. */
interface Departure {
  readonly op: string;
  readonly from: string;
  readonly iteration: number;
}

export const rising = (numbers: Iterable<number>): number[] => [...numbers].sort((a, b) => a - b);

/** What the runs so far have shown of one loop. */
export class Coverage {
  readonly trips = new Set<number>();
  readonly blocks = new Set<string>();
  /** The agreeing run that is best to vary: long enough for a few passes through the kernel, and no longer. */
  sample?: { readonly trial: Trial; readonly trips: number };
  /** The run in progress: the trips of each entry to the loop, the side exits taken and the blocks seen. */
  entries: number[] = [];
  departures: Departure[] = [];
  private readonly visited = new Set<string>();
  private readonly taken = new Map<string, { iterations: Set<number>; blocks: Set<string> }>();
  private readonly plainEntry?: string;

  constructor(
    readonly loop: WatchedLoop,
    private readonly cfg: Cfg,
  ) {
    const { plainLoop } = loop;
    if (plainLoop !== undefined)
      this.plainEntry = cfg.predecessors(plainLoop).find((label) => !cfg.dominates(plainLoop, label));
  }

  counter(from: string, to: string): (() => void) | undefined {
    const { prologs, kernel, plainLoop, unroll = 1, sideExits = [], drainPasses = 0 } = this.loop;
    for (const { op, branches } of sideExits) {
      const copy = branches.find((each) => each.from === from && each.to === to);
      if (copy)
        return () => this.departures.push({ op, from, iteration: (this.entries.at(-1) ?? 0) - 1 - copy.age });
    }
    // A trip that is too short for the pipeline goes straight to the original loop.
    if (to === this.plainEntry && !this.cfg.dominates(kernel, from)) return () => this.entries.push(0);
    if (to !== kernel && to !== plainLoop && !prologs.includes(to)) return undefined;
    const enters =
      prologs.length > 0 ? to === prologs[0] : to === kernel && !this.cfg.dominates(kernel, from);
    return () => {
      if (enters || this.entries.length === 0) this.entries.push(0 - drainPasses);
      this.entries[this.entries.length - 1] += to === kernel ? unroll : 1;
      this.visited.add(to);
    };
  }

  beginRun(): void {
    this.entries = [];
    this.departures = [];
    this.visited.clear();
  }

  keepRun(trial: Trial): void {
    for (const label of this.visited) this.blocks.add(label);
    for (const { op, from, iteration } of this.departures) {
      const { iterations = new Set<number>(), blocks = new Set<string>() } = this.taken.get(op) ?? {};
      this.taken.set(op, { iterations: iterations.add(iteration), blocks: blocks.add(from) });
    }
    for (const trips of this.entries.length > 0 ? this.entries : [0]) {
      this.trips.add(trips);
      const ideal = 2 * (this.loop.drainPasses ?? this.loop.prologs.length) + 2 * (this.loop.unroll ?? 1) + 2;
      if (trips > 0 && (!this.sample || Math.abs(trips - ideal) < Math.abs(this.sample.trips - ideal)))
        this.sample = { trial, trips };
    }
  }

  get exits(): ExitCoverage[] {
    return (this.loop.sideExits ?? []).map(({ op, branches }) => {
      const { iterations = [], blocks } = this.taken.get(op) ?? {};
      const missed = branches.map(({ from }) => from).filter((from) => !blocks?.has(from));
      return { op, iterations: rising(iterations), missed };
    });
  }

  /** Whether each side exit has been taken from every copy, and in every early iteration that there is. */
  get exitsCovered(): boolean {
    const { prologs, knownTrips = Infinity } = this.loop;
    const last = Math.min(prologs.length + 2, knownTrips - 1);
    return this.exits.every(({ iterations, missed }) => missed.length === 0 && iterations[last] === last);
  }

  /** Rises whenever a side exit is taken from a new copy, or in a new iteration. */
  get exitProgress(): number {
    return [...this.taken.values()].reduce(
      (sum, { iterations, blocks }) => sum + iterations.size + blocks.size,
      0,
    );
  }

  /** The ways through a kept original loop that no run has taken. The code before the loop may rule them out. */
  get untriedWays(): string[] {
    const { prologs, plainLoop, knownTrips, unroll = 1 } = this.loop;
    if (plainLoop === undefined || knownTrips !== undefined) return [];
    const shortest = prologs.length + unroll;
    const trips = [...this.trips].filter((count) => count > 0);
    const seen = new Set(trips.flatMap((count) => (count < shortest ? [] : (count - shortest) % unroll)));
    const leftovers = listOf(unroll, (left) => left).filter((left) => !seen.has(left));
    return [
      ...(trips.some((count) => count < shortest) ? [] : ['is too short for the pipeline']),
      ...(leftovers.length > 0 ? [`leaves ${listed(leftovers.map(String), 'or')} over`] : []),
    ];
  }

  /** The first block that has yet to run. */
  get missing(): string | undefined {
    const { prologs, kernel } = this.loop;
    if (this.blocks.size === 0) return 'the loop';
    const index = prologs.findIndex((label) => !this.blocks.has(label));
    return index >= 0 ? `prolog ${index}` : this.blocks.has(kernel) ? undefined : 'the kernel';
  }
}
