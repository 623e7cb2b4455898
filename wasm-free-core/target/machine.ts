import type { Alternative } from '../schedule/problem';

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
  /** Whether an operation can be guarded by a condition at no cost. */
  readonly predication: boolean;
}

export interface OperationClass {
  readonly latency: number;
  readonly uses: readonly Alternative[];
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
}
