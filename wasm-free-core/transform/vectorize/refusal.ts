import type { Span } from '../../diagnostics';
import type { VectorizeHazard } from './trace';

/** Unwinds the checks of one loop, which stays scalar. The message is a clause that names the culprit. */
export class Refusal extends Error {
  constructor(
    finding: string,
    readonly span: Span | undefined,
    /** A sentence that says what the user can change. */
    readonly remedy?: string,
    readonly hazard?: VectorizeHazard,
  ) {
    super(finding);
  }
}
