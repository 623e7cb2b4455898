import type { Instruction } from '../ir/instructions';
import type { Module } from '../ir/module';
import { tbaaMayAlias } from '../ir/tbaa';

interface Use {
  readonly tag: string;
  readonly writes: boolean;
}

/** The history of a byte that has been written as one type and used as another. */
export const BROKEN = -1;

/**
 * Follows the `!tbaa` tags under which each byte is used. A byte's history is a set of uses; sets are numbered
 * as they appear (0 is the empty one), so that a history is one integer and extending it is one look-up.
 */
export class TagHistories {
  private readonly uses: Use[] = [];
  private readonly histories: { readonly uses: readonly number[]; readonly next: number[] }[] = [
    { uses: [], next: [] },
  ];

  constructor(private readonly module: Module) {}

  /** Absent for an access without a tag, which may alias anything. */
  useOf({ metadata }: Instruction, writes: boolean): number | undefined {
    const tag = metadata?.tbaa;
    if (tag === undefined) return undefined;
    const known = this.uses.findIndex((use) => use.tag === tag && use.writes === writes);
    return known >= 0 ? known : this.uses.push({ tag, writes }) - 1;
  }

  after(history: number, use: number): number {
    return (this.histories[history].next[use] ??= this.extend(history, use));
  }

  private extend(history: number, use: number): number {
    const { uses } = this.histories[history];
    if (uses.includes(use)) return history;
    const { tag, writes } = this.uses[use];
    const clashes = (other: Use): boolean =>
      (writes || other.writes) && !tbaaMayAlias(this.module, tag, other.tag);
    if (uses.some((earlier) => clashes(this.uses[earlier]))) return BROKEN;
    return this.histories.push({ uses: [...uses, use], next: [] }) - 1;
  }
}
