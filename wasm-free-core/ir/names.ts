import { instructionsOf, sharedDefinitions } from './edit';
import type { Instruction } from './instructions';
import type { Func } from './module';

/** LLVM would take such a name for a number. */
export const isBlankOrNumber = (name: string): boolean => !(name.charCodeAt(0) > 0x39) && /^\d*$/.test(name);

/** Hands out ids and labels that are new to a function. */
export class Names {
  private readonly lastSuffix = new Map<string, number>();
  /** As they were at the start. Many passes never ask for a name, so they are read only then. */
  private readonly instructions: readonly Instruction[];
  private defined?: ReadonlyMap<string, Instruction>;
  /** Labels, parameters, and what has been handed out. */
  private readonly others: Set<string>;
  private parent?: Names;

  constructor(fn?: Func) {
    this.instructions = fn ? instructionsOf(fn) : [];
    this.others = new Set(fn?.blocks.map(({ label }) => label).concat(fn.parameters.map(({ id }) => id)));
  }

  /** Names handed out by the copy stay free in this one. */
  copy(): Names {
    const names = new Names();
    names.parent = this;
    return names;
  }

  reserve(name: string): void {
    this.others.add(name);
  }

  /** `wanted` itself if it is free, otherwise with a number after it. */
  fresh(wanted: string): string {
    const stem = isBlankOrNumber(wanted) ? `v${wanted}` : wanted;
    if (this.take(stem)) return stem;
    for (let suffix = (this.lastSuffix.get(stem) ?? 0) + 1; ; suffix++) {
      const name = `${stem}.${suffix}`;
      if (!this.take(name)) continue;
      this.lastSuffix.set(stem, suffix);
      return name;
    }
  }

  private take(name: string): boolean {
    const { others, parent } = this;
    if (this.defines(name) || parent?.has(name)) return false;
    const { size } = others;
    return others.add(name).size > size;
  }

  private defines(name: string): boolean {
    return (this.defined ??= sharedDefinitions(this.instructions)).has(name);
  }

  private has(name: string): boolean {
    return this.others.has(name) || this.defines(name) || this.parent?.has(name) === true;
  }
}
