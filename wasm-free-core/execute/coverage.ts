import type { Cfg } from '../ir/cfg';
import type { Trial } from './bench';
import type { WatchedLoop } from './verdicts';

/** What the runs so far have shown of one loop. */
export class Coverage {
  readonly trips = new Set<number>();
  readonly blocks = new Set<string>();
  /** The agreeing run that is best to vary: long enough for a few passes through the kernel, and no longer. */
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
