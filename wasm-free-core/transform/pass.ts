import type { Remark } from '../diagnostics';
import type { Options } from '../document/document';
import type { Func, Module } from '../ir/module';
import type { Machine } from '../target/machine';
import type { PassTrace } from './traces';

export interface PassContext {
  readonly module: Module;
  readonly machine: Machine;
  readonly options: Options;
}

export interface PassOutcome {
  readonly changed: boolean;
  readonly stats: Readonly<Record<string, number>>;
  readonly remarks: readonly Remark[];
  /** What it decided and why, for the page to step through. */
  readonly trace?: () => PassTrace;
  /** The loops of which one iteration now does the work of several. */
  readonly widened?: readonly { readonly header: string; readonly lanes: number }[];
  /** A warning for each float result that may differ from here on. The final code is then verified against this pass's. */
  readonly reordered?: readonly Remark[];
}

/** Takes valid IR to valid IR. It edits the function that it is given, which is its own copy. */
export interface IrPass {
  readonly name: string;
  /** For a pass that runs only on request. Unasked, it leaves no record. */
  isAsked?(options: Options): boolean;
  run(fn: Func, context: PassContext): PassOutcome;
}
