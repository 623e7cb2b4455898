import type { Alternative } from '../schedule/problem';
import type { AssemblySyntax } from './assembly';

/** A machine file after checking, with every default filled in. Passes ask it what it can do, never its name. */
export interface Machine {
  readonly name: string;
  readonly description: string;
  readonly units: ReadonlyMap<string, number>;
  /** What to call a unit on screen, where its id is too terse. */
  readonly unitLabels: ReadonlyMap<string, string>;
  readonly classes: ReadonlyMap<string, OperationClass>;
  readonly addressing: Addressing;
  /** Absent where loops end in a compare and a branch. */
  readonly hardwareLoop?: HardwareLoop;
  /** Absent without a vector unit. */
  readonly vectors?: Vectors;
  /** Whether an operation can be guarded by a condition at no cost. */
  readonly predication: boolean;
  /** Whether a load can be told to ignore a bad address, so that it may run ahead of an exit. */
  readonly nonFaultingLoads: boolean;
  /** The width of an integer register, and so of an address. */
  readonly registerBits: 32 | 64;
  /** A value goes to the first file that holds its kind. Absent where registers are unlimited. */
  readonly registers?: readonly RegisterFile[];
  /** In order: the first that matches an instruction gives it its class. */
  readonly rules: readonly Rule[];
  /** In order: the first that applies gives a dependence its latency. */
  readonly bypasses: readonly Bypass[];
  /** How its instructions are written. Absent where a kernel gets only a listing. */
  readonly assembly?: AssemblySyntax;
  readonly card?: Card;
}

export const VALUE_KINDS = ['int', 'float', 'condition', 'vector'] as const;

/** A pointer is an `int`, and a lane mask a `condition`. */
export type ValueKind = (typeof VALUE_KINDS)[number];

export interface RegisterFile {
  readonly name: string;
  /** How many a loop may use. Absent where they are unlimited. */
  readonly count?: number;
  readonly holds: readonly ValueKind[];
  /** The width of one, where it is not `registerBits`. A wider value takes an aligned run of them. */
  readonly bits?: number;
  /** How many of `count` can rotate. */
  readonly rotating?: number;
  /** What a listing writes before a register's number. */
  readonly prefix: string;
}

/** How far to trust a model. Each entry is a sentence or two. */
export interface Card {
  readonly sources: readonly string[];
  readonly simplifications: readonly string[];
}

export interface OperationClass {
  readonly latency: number;
  readonly uses: readonly Alternative[];
  /** What the class stands for, where the machine has no one instruction: `a library call`. */
  readonly emulation?: string;
}

export interface Rule {
  /** The pattern as it was written. */
  readonly match: string;
  readonly pattern: OperationPattern;
  readonly className: string;
  /** What a sentence calls the operation: `multiply-add`. */
  readonly noun?: string;
  /** By operand name, how many cycles after issue it is read. */
  readonly late: ReadonlyMap<string, number>;
  /** The operand whose register takes the result, so that nothing else may need its value. */
  readonly overwrites?: string;
  /** Whether selection may pass it over for a lower II. A fused group always may be. */
  readonly optional: boolean;
  /** Whether the class is charged once for each lane, because the vector unit lacks the operation. */
  readonly perLane?: boolean;
}

export interface OperationPattern {
  readonly kind: 'operation';
  readonly names: readonly string[];
  /** Any one must hold. With none, every type matches. */
  readonly types: readonly TypeTest[];
  /** Operands past the last of these match anything. */
  readonly operands: readonly OperandPattern[];
}

export type OperandPattern =
  | OperationPattern
  | { readonly kind: 'value'; readonly name: string; readonly types: readonly TypeTest[] }
  | { readonly kind: 'constant'; readonly tests: readonly ConstantTest[] };

/**
 * A width in bits. `signed` and `unsigned` ask what the value is known to fit in, whatever its type, and `splat`
 * that all its lanes hold one scalar.
 */
export interface TypeTest {
  readonly kind: 'int' | 'float' | 'signed' | 'unsigned' | 'splat';
  /** Whether it asks for a vector, of whose lanes the rest is true. */
  readonly vector?: boolean;
  readonly min: number;
  readonly max: number;
}

/** A `mask` is one less than a power of two. */
export type ConstantTest = 'any' | 'pow2' | 'mask' | { readonly min: number; readonly max: number };

/** What an operation reads a value as. `value` is what a store writes, or an ordinary operand. */
export type OperandRole = 'value' | 'address' | 'condition';

/** A latency that holds between two classes, in place of the producer's own. An absent field matches anything. */
export interface Bypass {
  readonly from?: readonly string[];
  readonly to?: readonly string[];
  readonly as?: OperandRole;
  readonly latency: number;
}

/** A constant that an instruction can hold: in bytes, or in units of the access size if `scaled`. */
export interface ImmediateRange {
  readonly min: number;
  readonly max: number;
  readonly scaled: boolean;
}

/** Every machine can address through a register. The rest is optional. */
export interface Addressing {
  /** Base plus a constant. */
  readonly offset?: ImmediateRange;
  /** Base plus an index register times one of these. Empty where there is no such mode. */
  readonly indexScales: readonly number[];
  /** The access also steps its base: by a constant, or if `byRegister` by anything. */
  readonly postIncrement?: ImmediateRange & { readonly byRegister: boolean; readonly latency: number };
}

export interface HardwareLoop {
  /** Whether the count lives out of sight or in a register that a phi carries. */
  readonly counter: 'implicit' | 'register';
  readonly bits: 32 | 64;
  /** What the target asks of a loop, beyond what every hardware loop needs. */
  readonly conditions: readonly LoopCondition[];
  /** Whether the instruction that starts the loop can also skip it, when the count is 0. */
  readonly entryTest: boolean;
}

/**
 * `single-count`: one count holds for the whole loop, so no exit depends on data.
 * `narrow-count`: the count is no wider than the counter.
 * `no-library-call`: nothing in the loop may become a call.
 */
export type LoopCondition = 'single-count' | 'narrow-count' | 'no-library-call';

export interface Vectors {
  /** The width of a vector register. */
  readonly bits: number;
  /** Whether a mask can switch single lanes of an operation off. */
  readonly predicated: boolean;
  /** Whether a hardware loop can count elements and mask the last pass by itself. */
  readonly tailLoops: boolean;
  /** The modes of a vector access, where they differ from the machine's. `scaled` counts in lanes. */
  readonly addressing?: Addressing;
}
