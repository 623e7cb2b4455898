/** The choices that make up a generated loop. Any plan gives a valid loop, so fast-check can shrink one freely. */
export interface LoopPlan {
  readonly pointerBits: 32 | 64;
  readonly counter: CounterPlan;
  readonly arrays: readonly { readonly type: NumberType; readonly noalias: boolean }[];
  readonly carried: readonly CarriedPlan[];
  readonly statements: readonly StatementPlan[];
  /** The values that are used after the loop. */
  readonly liveOuts: readonly Choice[];
  readonly exits: readonly ExitPlan[];
  /** Whether the loop is tested before its body, and then perhaps under a second condition, joined by `&&`. */
  readonly topTested: boolean;
  readonly conjunct?: ExitPlan;
  /** Whether variables live in stack slots. */
  readonly onStack: boolean;
}

export interface ExitPlan {
  /** `computed` depends on a value of the body, and `sum` on a recurrence. */
  readonly kind: 'key' | 'byte' | 'pair' | 'float' | 'computed' | 'sum';
  readonly operand: Choice;
  /** The statement that it comes before. */
  readonly position: Choice;
  /** Exits with the same number lead to the same block; 0 is where the loop ends anyway. */
  readonly target: number;
  readonly liveOuts: readonly Choice[];
  /** Whether the branch stays when its test holds. */
  readonly inverted: boolean;
}

export type NumberType = 'i8' | 'i16' | 'i32' | 'i64' | 'float' | 'double';

/** Picks one of whatever there is at that point, modulo how many. Among values, 0 is the newest. */
export type Choice = number;

export interface CounterPlan {
  readonly bits: 8 | 16 | 32 | 64;
  readonly step: number;
  /** The constant end of the range. The other end is `%n`. */
  readonly from: number;
  readonly test: 'ne' | 'signed' | 'unsigned';
  readonly inclusive: boolean;
  /** `pointer` ignores the counter and runs a pointer up to an end; `sentinel` and `list` have no count; a number is a constant trip count. */
  readonly limit: 'parameter' | 'two parameters' | 'pointer' | 'sentinel' | 'list' | number;
  /** Whether the test reads the counter before its step. */
  readonly testsOld: boolean;
  /** Whether the branch leaves when the test holds. */
  readonly inverted: boolean;
  /** Whether the bound is on the left. */
  readonly swapped: boolean;
  /** Whether a test in front skips an empty loop. */
  readonly guarded: boolean;
  /** Whether the step is free to wrap, where the count is computable even so. */
  readonly wraps: boolean;
}

/** A phi. It takes a value of the body, or another phi: that makes chains and rings. */
export interface CarriedPlan {
  readonly type: NumberType;
  readonly from: 'body' | 'phi' | 'reduction';
  readonly source: Choice;
}

export interface AddressPlan {
  readonly array: Choice;
  /** By the counter, by a pointer of its own, or by a value of the body. */
  readonly mode: 'indexed' | 'walking' | 'indirect';
  readonly stride: number;
  readonly offset: number;
}

/** `if` and `switch` open their first arm, `else` goes on to the next, and `end` closes the rest. */
export const CONTROL_STATEMENTS: readonly StatementPlan['kind'][] = ['if', 'switch', 'else', 'end'];

export interface StatementPlan {
  readonly kind:
    'load' | 'store' | 'update' | 'compute' | 'select' | 'divide' | 'if' | 'switch' | 'else' | 'end';
  readonly type: NumberType;
  readonly operator: Choice;
  readonly operands: readonly [Choice, Choice, Choice];
  readonly address: AddressPlan;
}
