/**
 * Physical registers. Each holds a number, and a note of whose it is, which only serves to report faults: a reader gets
 * whatever the register holds. All reads of a cycle come before its writes, except that a result may be forwarded.
 */
import type { Datum } from '../execute/data';
import { type Allocation, registerOf } from '../registers/allocate';
import { filesOf } from '../registers/files';
import { lifetimesOf, modulo } from '../registers/lifetimes';
import type { RegisterUse } from '../registers/values';
import type { Schedule } from '../schedule/problem';
import type { Machine } from '../target/machine';
import type { SimulatedFile } from './records';

export interface Location {
  readonly file: number;
  readonly register: number;
  readonly width: number;
}

/** Where each value of each iteration lives. */
export interface RegisterMap {
  readonly files: readonly SimulatedFile[];
  locate(value: number, iteration: number): Location;
  /** The values whose operation first copies an operand into their register. */
  readonly copiedInto: ReadonlySet<number>;
}

export function allocatedMap(use: RegisterUse, allocation: Allocation): RegisterMap {
  const { files, homes, copies } = allocation;
  return {
    files: files.map(({ file, used, rotating }) => ({ name: file.name, size: used, rotating })),
    locate(value, iteration) {
      const { file, width } = use.values[value];
      const register = registerOf(allocation, use, value, iteration);
      return homes[value].kind === 'rotating'
        ? { file, register, width: 1 }
        : { file, register: files[file].rotating + register, width };
    },
    copiedInto: new Set(copies.flatMap(({ kind, to }) => (kind === 'tie' ? to : []))),
  };
}

/** Each value takes turns among registers of its own. They come after those of `below`. */
export function privateMap(
  use: RegisterUse,
  schedule: Schedule,
  machine: Machine,
  below?: RegisterMap,
): RegisterMap {
  const depths = lifetimesOf(use, schedule).map(({ born, dies }, value) =>
    Math.max(Math.ceil((dies - born) / schedule.ii), use.values[value].seeds.length),
  );
  for (const { value, distance } of use.liveOuts) depths[value] = Math.max(depths[value], distance + 1);
  const sizes = filesOf(machine).map((_, file) => below?.files[file].size ?? 0);
  const firsts = use.values.map(({ file, width }, value) => {
    const first = sizes[file];
    sizes[file] += depths[value] * width;
    return first;
  });
  return {
    files: filesOf(machine).map(({ name }, file) => ({
      name,
      size: sizes[file],
      rotating: below?.files[file].rotating ?? 0,
    })),
    locate(value, iteration) {
      const { file, width } = use.values[value];
      return { file, register: firsts[value] + modulo(iteration, depths[value]) * width, width };
    },
    copiedInto: new Set(),
  };
}

export interface Content {
  readonly value: number;
  /** 0 for an invariant. */
  readonly iteration: number;
  readonly datum: Datum;
  /** The issue that computes it. Absent for what was there before the loop. */
  readonly source?: { readonly op: number; readonly iteration: number; readonly cycle: number };
}

export class RegisterBank {
  private readonly files: (Content | undefined)[][] = [];
  /** The writes of this cycle, by what they write. */
  private readonly pending = new Map<string, { content: Content; locations: readonly Location[] }>();

  write(content: Content, locations: readonly Location[]): void {
    this.pending.set(`${content.value} ${content.iteration}`, { content, locations });
  }

  /** Takes effect at once. */
  set({ file, register, width }: Location, content: Content): void {
    for (let part = 0; part < width; part++) (this.files[file] ??= [])[register + part] = content;
  }

  endCycle(): void {
    for (const { content, locations } of this.pending.values())
      for (const location of locations) this.set(location, content);
    this.pending.clear();
  }

  /** What is found where this value should be. If any part of it is another's, that is what is found. */
  read({ file, register, width }: Location, value: number, iteration: number): Content | undefined {
    const forwarded = this.pending.get(`${value} ${iteration}`);
    if (forwarded) return forwarded.content;
    const registers = this.files[file] ?? [];
    for (let part = 1; part < width; part++) {
      const held = registers[register + part];
      if (held?.value !== value || held.iteration !== iteration) return held;
    }
    return registers[register];
  }
}
