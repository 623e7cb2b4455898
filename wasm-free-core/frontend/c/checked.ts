/** C as it is meant: every name resolved, every conversion written out, every constant folded. */
import type { Span } from '../../diagnostics';
import type { LoopForm, LoopHints } from './syntax';
import type { CType, FunctionType } from './types';

export interface Variable {
  /** A name that the compiler made up begins with a dot. */
  readonly name: string;
  type: CType;
  readonly global: boolean;
  readonly span: Span;
  /** What a `const` number was initialised with. */
  constant?: Constant;
  /** For a global that this file defines. What is not listed is zero. */
  contents?: readonly InitialValue[];
}

/** `path` leads to a part of an object, by the index of each element or member. */
export interface InitialValue {
  readonly path: readonly number[];
  readonly value: Typed;
}

export interface Callee {
  readonly name: string;
  type: FunctionType;
  definition?: Definition;
}

export interface Definition {
  readonly parameters: readonly Variable[];
  readonly body: Action;
  readonly hasLoop: boolean;
  /** The number of statements and expressions in it. */
  readonly size: number;
  /** The functions that it names. */
  readonly callees: ReadonlySet<Callee>;
  readonly span: Span;
}

export const ARITHMETIC_OPERATORS = ['+', '-', '*', '/', '%', '&', '|', '^', '<<', '>>'] as const;
export type ArithmeticOperator = (typeof ARITHMETIC_OPERATORS)[number];
export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';

/** An expression. A `variable`, a `dereference` and a `part` name objects, which are loaded where a value is needed. */
export type Typed = { readonly type: CType; readonly span: Span } & (
  | { readonly kind: 'constant'; readonly value: bigint | number }
  | { readonly kind: 'variable'; readonly variable: Variable }
  | { readonly kind: 'function'; readonly callee: Callee }
  | { readonly kind: 'dereference' | 'address' | 'convert' | 'negate' | 'not'; readonly operand: Typed }
  | { readonly kind: 'part'; readonly operand: Typed; readonly index: number }
  | {
      readonly kind: 'arithmetic';
      readonly operator: ArithmeticOperator;
      readonly operand: Typed;
      readonly right: Typed;
    }
  | {
      readonly kind: 'compare';
      readonly operator: Comparison;
      readonly operand: Typed;
      readonly right: Typed;
    }
  /** A pointer plus `right` times the size of `element`. */
  | { readonly kind: 'offset'; readonly operand: Typed; readonly right: Typed; readonly element: CType }
  | { readonly kind: '&&' | '||' | ','; readonly operands: Typed[] }
  | {
      readonly kind: 'conditional';
      readonly condition: Typed;
      readonly ifTrue: Typed;
      readonly ifFalse: Typed;
    }
  | { readonly kind: 'assign'; readonly target: Typed; readonly value: Typed; readonly update?: Update }
  /** Stands for a value that an `Update` already has. */
  | { readonly kind: 'held' }
  | {
      readonly kind: 'call';
      readonly callee: Typed;
      readonly signature: FunctionType;
      readonly operands: readonly Typed[];
    }
  | { readonly kind: 'intrinsic'; readonly name: string; readonly operands: readonly Typed[] }
  /** Sets every byte of an object to zero. */
  | { readonly kind: 'clear'; readonly target: Typed }
  /** Gives the address of `count` new elements on the stack. */
  | { readonly kind: 'allocate'; readonly name: string; readonly element: CType; readonly count: Typed }
);

export type TypedOf<K extends Typed['kind']> = Typed & { readonly kind: K };
export type Constant = TypedOf<'constant'>;

/** `a[i] += x` and `a[i]++` find their object once. `result` is computed from `old` and `operand`, which are `held`. */
export interface Update {
  readonly old: Typed;
  readonly operand: Typed;
  readonly result: Typed;
  readonly yieldsOld: boolean;
}

export interface Label {
  readonly name: string;
}

/** A statement. */
export type Action = { readonly span: Span } & (
  | { readonly kind: 'evaluate'; readonly expression: Typed }
  | { readonly kind: 'block'; readonly actions: readonly Action[] }
  | {
      readonly kind: 'if';
      readonly branches: readonly { readonly condition: Typed; readonly body: Action }[];
      readonly otherwise?: Action;
    }
  | {
      readonly kind: 'loop';
      readonly form: LoopForm;
      readonly condition?: Typed;
      readonly step?: Typed;
      readonly body: Action;
      readonly hints: LoopHints;
    }
  | {
      readonly kind: 'switch';
      readonly subject: Typed;
      readonly cases: ReadonlyMap<bigint | 'default', Label>;
      readonly body: Action;
    }
  | { readonly kind: 'label' | 'goto'; readonly label: Label }
  | { readonly kind: 'break' | 'continue' }
  | { readonly kind: 'return'; readonly value?: Typed }
);

export type ActionOf<K extends Action['kind']> = Action & { readonly kind: K };
