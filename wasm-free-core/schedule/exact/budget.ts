/**
 * The search's allowance. It counts steps and never time, so a result is the same on every machine. A step is
 * about one look at a literal or an edge, and dearer work is charged as several.
 */
import type { Effort } from '../effort';

export class Budget {
  constructor(
    /** Shared by all parts of one budget. */
    readonly effort: Effort,
    private readonly end: number,
    private readonly onCheck?: () => void,
  ) {}

  get left(): number {
    return Math.max(0, this.end - this.effort.steps);
  }

  spend(steps: number): void {
    this.effort.steps += steps;
  }

  /** Every long loop asks this, which makes it the place to report progress from. */
  isSpent(): boolean {
    this.onCheck?.();
    return this.effort.steps >= this.end;
  }

  /** At most `steps` of this budget. What the part does not use is still there afterwards. */
  part(steps: number): Budget {
    return new Budget(this.effort, this.effort.steps + Math.min(steps, this.left), this.onCheck);
  }
}
