import type { Span } from '../../diagnostics';

/** In the order in which they are checked. */
export type MaskCondition = 'hardware-loop' | 'lanes' | 'invariant' | 'step' | 'start' | 'trips';

export interface MaskCheck {
  readonly condition: MaskCondition;
  /** Absent if it could not be judged, because a check that it builds on has failed. */
  readonly holds?: boolean;
  /** What was found, as a clause. */
  readonly finding: string;
}

/** A number that the loop depends on. */
export interface MaskQuantity {
  /** In the source's names. */
  readonly text: string;
  /** Present for a constant. */
  readonly value?: number;
}

/** What the pass found out about one `llvm.get.active.lane.mask(index, elements)`. */
export interface MaskDecision {
  /** Of the innermost loop around it. */
  readonly header: string;
  readonly span?: Span;
  readonly lanes: number;
  readonly index: string;
  /** Absent if it changes in the loop. */
  readonly elements?: MaskQuantity;
  /** Absent unless the index is an induction variable with a constant step. */
  readonly induction?: { readonly start: MaskQuantity; readonly step: number };
  /** The trip count less ceil((elements - start) / lanes), where that is a constant. */
  readonly surplusTrips?: number;
  readonly checks: readonly MaskCheck[];
  /** Present if the mask was converted. */
  readonly vctp?: {
    /** `vctp32`. */
    readonly name: string;
    /** The count stops at 0, because the loop may be entered with no elements. */
    readonly saturates: boolean;
  };
}

export interface TailTrace {
  readonly pass: 'tail-predication';
  readonly masks: readonly MaskDecision[];
}
