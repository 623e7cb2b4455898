import type { Span } from '../../diagnostics';

/** What the pass asks of a loop, in the order in which it asks. */
export type VectorizeQuestion = 'count' | 'strides' | 'carried' | 'operations' | 'width' | 'memory';

export interface VectorizeCheck {
  readonly question: VectorizeQuestion;
  readonly holds: boolean;
  /** What was found, as a clause. */
  readonly finding: string;
  readonly span?: Span;
}

/** An operation of the loop, as its iterations did it one by one and as the vector loop does it. */
export interface VectorizeOperation {
  readonly kind: 'load' | 'store' | 'compute' | 'reduce';
  /** In the source's terms: `load a[i]`. */
  readonly scalar: string;
  /** `load a[i:4]`. */
  readonly vector: string;
  /** For each lane, what it touches or the sign of what it does: `a[i + 1]`, `*`. */
  readonly lanes: readonly string[];
  /** It happens only under a condition of the source's own. */
  readonly guarded: boolean;
  readonly span?: Span;
}

/** One end of a dependence. `cells` is what it touches in iterations i, i + 1 and so on. */
export interface VectorizeAccess {
  readonly writes: boolean;
  readonly cells: readonly string[];
  readonly span?: Span;
}

/** An order of events that the source fixes and lanes would upset. */
export type VectorizeHazard =
  | {
      readonly kind: 'dependence' | 'aliasing';
      readonly lanes: number;
      /** It comes later in the body than `to`, but must happen before the `to` of `distance` iterations on. */
      readonly from: VectorizeAccess;
      readonly to: VectorizeAccess;
      readonly distance: number;
    }
  | { readonly kind: 'float-sum'; readonly lanes: number; readonly sum: string; readonly span?: Span };

export interface VectorizeLoopTrace {
  readonly header: string;
  /** What the source calls its counter. */
  readonly counter: string;
  /** They end at the first that fails. */
  readonly checks: readonly VectorizeCheck[];
  readonly refusal?: { readonly remedy?: string; readonly hazard?: VectorizeHazard };
  readonly widening?: {
    readonly lanes: number;
    readonly laneBits: number;
    /** The number of elements, if it is a constant. */
    readonly elements?: number;
    readonly operations: readonly VectorizeOperation[];
  };
}

export interface VectorizeTrace {
  readonly pass: 'vectorize';
  readonly loops: readonly VectorizeLoopTrace[];
}
