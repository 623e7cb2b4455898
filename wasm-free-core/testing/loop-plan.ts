/** The choices that make up a generated loop. Any plan gives a valid loop, so fast-check can shrink one freely. */
export interface LoopPlan {
  readonly pointerBits: 32 | 64;
  readonly counter: CounterPlan;
  readonly arrays: readonly { readonly type: NumberType; readonly noalias: boolean }[];
  readonly carried: readonly CarriedPlan[];
  readonly statements: readonly StatementPlan[];
  /** The values that are used after the loop. */
  readonly liveOuts: readonly Choice[];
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
  /** `pointer` ignores the counter and runs a pointer up to an end; a number is a constant trip count. */
  readonly limit: 'parameter' | 'two parameters' | 'pointer' | number;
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

export interface StatementPlan {
  readonly kind: 'load' | 'store' | 'update' | 'compute' | 'select' | 'divide';
  readonly type: NumberType;
  readonly operator: Choice;
  readonly operands: readonly [Choice, Choice, Choice];
  readonly address: AddressPlan;
}
