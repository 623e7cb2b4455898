import type { Func } from '../ir/module';
import type { Value } from '../ir/values';

/** The outcome of running a function before and after all the passes, as it bears on one of its loops. */
export interface Verification {
  /** `passed`: every run agreed, and the kernel and every prolog that can run did run. */
  readonly status: 'passed' | 'failed' | 'skipped';
  readonly reason?: string;
  /** The runs that were compared. */
  readonly runs: number;
  /** The trip counts that the loop was seen to make, in rising order. */
  readonly trips: readonly number[];
  /** Present for a loop with side exits, in their order. */
  readonly exits?: readonly ExitCoverage[];
}

export interface ExitCoverage {
  readonly op: string;
  /** The iterations, from 0, that were seen to leave by it, in rising order. */
  readonly iterations: readonly number[];
  /** The blocks whose copy of it was never taken. */
  readonly missed: readonly string[];
}

/** Where a pipelined loop lies in the transformed function. Each visit to one of these blocks begins an iteration. */
export interface WatchedLoop {
  readonly prologs: readonly string[];
  readonly kernel: string;
  /** The iterations that one visit to the kernel begins, if they are several. */
  readonly unroll?: number;
  /** The header of the original loop, where it is kept beside the pipeline. */
  readonly plainLoop?: string;
  /** The passes through the kernel that begin no iteration, in kernel-only code. */
  readonly drainPasses?: number;
  /** A block that the loop had in the original, if that is known. */
  readonly header?: string;
  readonly knownTrips?: number;
  /** How many of the source's iterations one of its own does, if it was unrolled. */
  readonly unrolled?: number;
  readonly sideExits?: readonly {
    readonly op: string;
    /** The edge that each copy leaves by. The iteration that leaves lies `age` behind the newest one begun. */
    readonly branches: readonly { readonly from: string; readonly to: string; readonly age: number }[];
  }[];
}

/** A loop that can be made to take any trip count, by overruling its exit tests. */
export interface SteeredLoop {
  readonly fn: Func;
  /** For each block that begins an iteration: where to go to begin another, and where to go to finish. */
  readonly tests: ReadonlyMap<string, { readonly stay: string; readonly leave: string }>;
  /** The run stops once the phis of this block have their values. */
  readonly exit: string;
  /** What the loop hands to the code after it. Two loops that are compared list theirs in the same order. */
  readonly results: readonly Value[];
}

/** How a run of transformed code departed from the original's. */
export interface Difference {
  readonly kind:
    | 'stores-poison'
    | 'uses-poison'
    | 'stray-load'
    | 'stray-store'
    | 'divides-by-zero'
    | 'missing-store'
    | 'wrong-memory'
    | 'wrong-result'
    | 'wrong-call'
    | 'endless';
  /** The id of the instruction at fault: in the original for `missing-store`, otherwise in the transformed code. */
  readonly instruction?: string;
  /** The particulars, for an engineer: which element or result, what it holds and what it should. */
  readonly detail: string;
}
