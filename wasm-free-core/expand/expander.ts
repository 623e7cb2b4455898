import type { Func } from '../ir/module';
import type { Expansion } from '../results';
import type { Machine } from '../target/machine';
import type { ScheduledBody } from './plan';

export interface Expanded {
  readonly fn: Func;
  readonly expansion: Expansion;
}

/** What the code of one expander costs, in machine operations. */
export interface ExpansionCost {
  /** In all its blocks, a kept copy of the original loop included. */
  readonly operations: number;
  /** The moves between registers that each iteration needs, because a value outlives II. */
  readonly copies: number;
  /** The copies of the kernel in one pass. */
  readonly unroll: number;
}

/** A way to turn a schedule into code. */
export interface Expander {
  /** Why it cannot serve this loop, as a clause: `it has a side exit`. */
  refusal(body: ScheduledBody, machine: Machine): string | undefined;
  expand(body: ScheduledBody, machine: Machine): Expanded;
  cost(body: ScheduledBody, machine: Machine): ExpansionCost;
}
