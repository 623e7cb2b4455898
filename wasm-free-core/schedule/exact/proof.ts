import type { Schedule } from '../problem';

/** The three answers to "is there a schedule at this II?". */
export type Verdict = { readonly ii: number; readonly steps: number } & (
  | { readonly answer: 'found'; readonly schedule: Schedule }
  | { readonly answer: 'impossible'; readonly conflict?: Conflict }
  | { readonly answer: 'gave-up' }
);

/** A small set of operations that cannot fit together at a refuted II, even with all the others gone. */
export interface Conflict {
  readonly ops: readonly number[];
  /** The edges among them, and the units that they compete for, that the refutation needs. */
  readonly edges: readonly number[];
  readonly units: readonly string[];
  /** Whether it was shown that the rest fit once any one of them is left out. */
  readonly minimal: boolean;
}

export interface Proof {
  /** For each II that was examined, in rising order. */
  readonly verdicts: readonly Verdict[];
  /** The best schedule there is to offer: a smaller II or a shorter schedule than the known one, or else that one. */
  readonly schedule: Schedule;
  /** Every II below that of `schedule` is below the bounds, or refuted. */
  readonly optimal: boolean;
  /** No schedule at that II is shorter. */
  readonly shortest: boolean;
  readonly steps: number;
}

export interface ProofProgress {
  readonly ii: number;
  readonly phase: 'deciding' | 'explaining' | 'shortening';
  readonly steps: number;
  readonly effort: number;
}

export interface ProofOptions {
  /** The budget, in steps. */
  readonly effort?: number;
  /** Called every few tens of milliseconds' worth of steps. */
  onProgress?(progress: ProofProgress): void;
}
