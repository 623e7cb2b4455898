/** What the peeling expander records as it works. The page draws these records and derives nothing else. */

/** One stage of the loop body, as copied into one block. */
export interface StageCopy {
  /** Stays the same when the copy moves to another block. */
  readonly key: string;
  readonly stage: number;
  /** It works on the iteration this many before the newest one begun. In an epilog, 0 is the last iteration. */
  readonly age: number;
}

export type BlockRole = 'entry' | 'loop' | 'prolog' | 'kernel' | 'epilog' | 'exit';

export interface PeeledBlock {
  /** Its label in the IR. */
  readonly label: string;
  /** `loop` is the body before it is rewritten. */
  readonly role: BlockRole;
  /** Which prolog or epilog; otherwise 0. */
  readonly index: number;
  /**
   * Each window takes II cycles, and the copies in one window run side by side, the lowest stage listed first.
   * A stage that has moved has a window to itself.
   */
  readonly windows: readonly (readonly StageCopy[])[];
}

export type PeelEdit =
  /** Nothing has been edited yet. */
  | { readonly kind: 'original' }
  | { readonly kind: 'rewrite-kernel' }
  /** `dropped`: the stages of the kernel that this copy of it does not keep. */
  | { readonly kind: 'peel-prolog'; readonly index: number; readonly dropped: readonly number[] }
  | { readonly kind: 'make-exit'; readonly liveOuts: readonly string[] }
  | { readonly kind: 'peel-epilog'; readonly index: number; readonly dropped: readonly number[] }
  /** No edit: the short trips are tried on the epilogs as peeled. Only with three stages or more. */
  | { readonly kind: 'try-short-trips' }
  | Hop
  /** The tests fold and no link is left if the trip count is `knownTrips`, or at least the `promisedTrips` of a pragma. */
  | { readonly kind: 'link-short-trips'; readonly knownTrips?: number; readonly promisedTrips?: number }
  | SideEdit
  | { readonly kind: 'remove-dead-phis' };

/** A block on the way out by a side exit is filled. `exit` is the id of the operation, and `index` says which exit it is. */
export type SideEdit = { readonly exit: string; readonly index: number; readonly label: string } & (
  | { readonly kind: 'side-epilog'; readonly older: number }
  | { readonly kind: 'finish-exit'; readonly liveOuts: readonly string[] }
);

/** A side epilog drains the older iterations; the finish block then runs the work that sank below the exit. */
export interface PeeledSideBlock {
  readonly label: string;
  readonly role: 'side-epilog' | 'finish';
  /** The id of the exit's operation. */
  readonly exit: string;
  /** Which side exit that is, in source order. */
  readonly index: number;
  /** How many older iterations it drains; 0 for a finish block. */
  readonly older: number;
  /** The labels of the blocks that lead here. Several prologs, or a prolog and the kernel, may share it. */
  readonly entries: readonly string[];
  /** Here a copy's age counts back from the iteration that leaves, and a copy may hold only some of its stage's operations. */
  readonly windows: readonly (readonly StageCopy[])[];
  /** What it runs, in order. */
  readonly work: readonly { readonly op: string; readonly copy: StageCopy }[];
}

/** One stage goes from one epilog to the top of the next. */
export interface Hop {
  readonly kind: 'hop';
  /** Counts from 1 to `total`. */
  readonly number: number;
  readonly total: number;
  readonly copy: StageCopy;
  readonly from: number;
  readonly to: number;
  /** The epilog in which this copy ends up. Its hops are consecutive, and the last has `to === destination`. */
  readonly destination: number;
  /** The copies that stay behind in `from`: all of older iterations. */
  readonly passes: readonly StageCopy[];
}

export interface PeelStep {
  /** Names the step by its meaning, for links: `prolog-1`, `hop-s2-a0-to2`. */
  readonly key: string;
  readonly edit: PeelEdit;
  /** After the edit, in the order of a long run. A block that did not change is the same object as before. */
  readonly blocks: readonly PeeledBlock[];
  /** The side blocks that have been filled so far: each exit's side epilogs, then its finish block. */
  readonly sideBlocks: readonly PeeledSideBlock[];
  /**
   * What n < S does in this state. `none`: the code is scaffolding, or is not complete enough to try.
   * `trial`: the links are not in the IR, but could be tried. `linked`: they are in it. `folded`: never needed.
   */
  readonly shortTrips: 'none' | 'trial' | 'linked' | 'folded';
  /** How many phis the edit added, rewired and removed. */
  readonly phis: { readonly added: number; readonly rewired: number; readonly removed: number };
  /** From the end of the kernel to the end of the loop. */
  readonly drainCycles: number;
}

export interface CodeLine {
  /** The instruction's id. It survives a move. */
  readonly id: string;
  readonly text: string;
  readonly phi: boolean;
  /** A label inside the block, where the code goes on after a side exit that was not taken. */
  readonly isLabel?: boolean;
  /** The id of the operation that it belongs to, or whose result a phi carries. */
  readonly op?: string;
  /** The key of the stage copy that holds it. */
  readonly copy?: string;
  readonly stage?: number;
  /** For a phi, what it carries in the source's words: `a[i] * b[i], 1 iteration back`. */
  readonly carries?: string;
  /** Against the step before. A `removed` or `moved-out` line is no longer there, and stands where it stood. */
  readonly change?: 'added' | 'removed' | 'rewired' | 'moved-in' | 'moved-out';
  /** What a `rewired` line said before. */
  readonly before?: string;
}

/** The result of really running one short trip through a state, beside the original loop. */
export interface TripVerdict {
  readonly trips: number;
  /** `untested`: no input was found that reaches the loop. */
  readonly outcome: 'right' | 'wrong' | 'untested';
  /** What the run showed, as a clause: `"store c[i]" stores a value that nobody computed`. */
  readonly observed?: string;
  /** The stages that this trip needs and never runs. If all are empty or idle, the run is right regardless. */
  readonly skipped: readonly { readonly iteration: number; readonly stage: number }[];
}

/** The costly part of a step, made when someone looks at it. */
export interface PeelDetail {
  readonly key: string;
  readonly code: readonly { readonly label: string; readonly lines: readonly CodeLine[] }[];
  /** For n = 1 to S-1; empty where `shortTrips` is `none` or `folded`. */
  readonly verdicts: readonly TripVerdict[];
}
