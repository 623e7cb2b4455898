/** What the simulator is asked, and what it saw. Operations are indices into the loop's `problem.ops`. */
import type { ExpansionStyle, RunWindow } from '../expand/run-plan';

/** A name as the source spells it (`k`, `a[3]`), and the text of its value. */
export type InputEdit = readonly [name: string, value: string];

export interface SimulationRequest {
  /** Iterations of the scheduled loop. Each covers `lanes` of the source's. */
  readonly trips: number;
  readonly edits?: readonly InputEdit[];
}

export interface Issue {
  readonly op: number;
  readonly iteration: number;
  /** The first unit that it holds, and which of that kind, from 0. Absent if it holds none. */
  readonly unit?: string;
  readonly slot: number;
  /** What it computes or stores. For a branch, `stays` or `leaves`. Empty if there is nothing to show. */
  readonly result: string;
  /** Its iteration comes after the one that left by a side exit, so nothing uses its work. */
  readonly abandoned?: boolean;
}

export interface SimulatedCycle {
  readonly role: RunWindow['role'];
  /** The window's place in the run. */
  readonly window: number;
  /** How often the registers have rotated. Register r of a rotating file is now called (r + rotation) mod size. */
  readonly rotation: number;
  readonly issues: readonly Issue[];
}

export interface SimulatedFile {
  readonly name: string;
  /** Its registers are numbered from 0. */
  readonly size: number;
  /** The first `rotating` of them rotate, and that is the size in `SimulatedCycle.rotation`. */
  readonly rotating: number;
}

export interface RegisterWrite {
  /** Both are -1 for what the code before the loop has left. The register can be read from cycle `lands` on. */
  readonly issued: number;
  readonly lands: number;
  /** An index into the run's `files`, and the physical register there. */
  readonly file: number;
  readonly register: number;
  /** The value's name. */
  readonly value: string;
  /** Absent for an invariant. */
  readonly op?: number;
  /** Negative for the first value of something that the loop carries. Absent for an invariant. */
  readonly iteration?: number;
  readonly text: string;
}

export interface MemoryAccess {
  readonly cycle: number;
  readonly op: number;
  readonly iteration: number;
  readonly writes: boolean;
  /** An index into the simulation's `arrays`, and the `index` of a cell there. */
  readonly array: number;
  readonly index: number;
  readonly text: string;
}

export interface Fault {
  readonly kind: 'not-ready' | 'overwritten' | 'overbooked' | 'halted';
  readonly cycle: number;
  readonly op: number;
  readonly iteration: number;
  readonly message: string;
}

export interface NamedValue {
  readonly name: string;
  readonly text: string;
}

export interface SimulatedRun {
  /** All the cycles of the run. `timeline` may hold only the first of them, and `writes` and `accesses` go as far. */
  readonly cycles: number;
  readonly timeline: readonly SimulatedCycle[];
  /** `private`: no two values share a register. `registerNote` says why. */
  readonly registers: 'rotating' | 'unrolled' | 'private';
  readonly registerNote?: string;
  readonly files: readonly SimulatedFile[];
  /** In the order of issue. */
  readonly writes: readonly RegisterWrite[];
  readonly accesses: readonly MemoryAccess[];
  /** The values that the code after the loop uses. */
  readonly liveOuts: readonly NamedValue[];
  /** The side exit that ended the run, the iteration that took it, and the cycle in which it did. */
  readonly exit?: { readonly op: number; readonly iteration: number; readonly cycle: number };
  /** The first few. There are none unless the compiler is wrong. */
  readonly faults: readonly Fault[];
  /** How its memory or live-outs differ from the interpreter's. Absent if they do not. */
  readonly difference?: string;
}

export interface SimulatedArray {
  readonly name: string;
  /** The cells that the loop touches, in order, as the loop finds them. The text is empty for one that it only writes. */
  readonly cells: readonly (NamedValue & { readonly index: number; readonly editable: boolean })[];
  /** How many more it touches. */
  readonly omitted: number;
  readonly written: boolean;
}

export interface Simulation {
  readonly status: 'ran';
  readonly style: ExpansionStyle;
  /** The request's, brought within the limits. A side exit may end the run sooner. */
  readonly trips: number;
  /** The numbers that can be edited, other than cells of arrays. */
  readonly scalars: readonly NamedValue[];
  readonly arrays: readonly SimulatedArray[];
  /** The edits that were left out, and why. */
  readonly rejected: readonly { readonly name: string; readonly message: string }[];
  readonly pipelined: SimulatedRun;
  readonly unpipelined: SimulatedRun;
  /** Whether both ended with the interpreter's memory and live-outs, and without a fault. */
  readonly same: boolean;
  /** Sentences on what is and is not timed or shown. */
  readonly notes: readonly string[];
}

export type SimulationResult = Simulation | { readonly status: 'failed'; readonly reason: string };
