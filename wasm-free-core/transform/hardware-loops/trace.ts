import type { Span } from '../../diagnostics';
import type { HardwareLoop, LoopCondition } from '../../target/machine';

/** What every hardware loop asks of the block that is to hold its counter. */
export type ExitCondition = 'latch' | 'counts' | 'fits' | 'own-loop' | 'every-iteration' | 'two-way';

export interface CounterCheck<Condition> {
  readonly condition: Condition;
  /** `moot`: it is not asked of this counter, or there is no count to ask it of. `ignored`: it fails, on purpose. */
  readonly verdict: 'holds' | 'fails' | 'moot' | 'ignored';
  /** A clause that says why, with the loop's own names. */
  readonly because: string;
  readonly span?: Span;
}

export interface CounterExit {
  readonly block: string;
  /** The condition on which the block stays in the loop. */
  readonly test: string;
  /** How often the block runs if the loop leaves by it. */
  readonly runs?: string;
  readonly checks: readonly CounterCheck<ExitCondition>[];
  readonly span?: Span;
}

export interface CounterBlock {
  readonly label: string;
  readonly successors: readonly string[];
  /** Whether it belongs to a loop inside this one. */
  readonly nested: boolean;
  readonly span?: Span;
}

export type CounterOutcome =
  | {
      readonly kind: 'converted';
      readonly block: string;
      /** Whether the guard above the loop became part of the instruction that starts it. */
      readonly entryTest: boolean;
    }
  | {
      readonly kind: 'refused';
      /** What stood in the way: the rest of the nest or body, the target's conditions, or those on the exits. */
      readonly by: 'loop' | 'target' | 'exits';
      readonly because: string;
      readonly span?: Span;
    };

export interface CounterDecision {
  readonly header: string;
  readonly preheader: string;
  readonly latch: string;
  /** The header of the loop round this one. */
  readonly parent?: string;
  /** The header first, and each block before its successors except along a back edge. */
  readonly blocks: readonly CounterBlock[];
  readonly targetChecks: readonly CounterCheck<LoopCondition>[];
  readonly exits: readonly CounterExit[];
  readonly outcome: CounterOutcome;
}

export interface HardwareLoopTrace {
  readonly pass: 'hardware-loops';
  readonly machine: string;
  readonly counter: HardwareLoop['counter'];
  /** Whether an option chose the counter, and so set the target's own conditions aside. */
  readonly forced: boolean;
  /** Whether the target has a hardware loop without being forced to. */
  readonly native: boolean;
  /** In the order of deciding: a loop comes after those inside it. */
  readonly loops: readonly CounterDecision[];
}
