/** Joins values that must share a register, because an instruction writes its result over an operand. */
import { grown } from '../short-list';
import type { Lifetime } from './lifetimes';
import type { RegisterUse, ValueRead } from './values';

/** Values that follow one another in one register. Its instance k holds each member's iteration `k + offset`. */
export interface Chain extends Lifetime {
  readonly members: readonly { readonly value: number; readonly offset: number }[];
  /** An invariant, or a chain that leads back to its own start, as a stepped pointer does: one register, for good. */
  readonly fixed: boolean;
}

/** A move between registers, which the schedule does not charge for. */
export interface Copy {
  /**
   * `tie`: just before operation `op`, its tied operand is copied to the register of its result, and it works there.
   * `carrier`: a carrier is written along with the results of `cycle`, and sees a source written in that same cycle.
   */
  readonly kind: 'tie' | 'carrier';
  readonly to: number;
  /** Absent for a constant. */
  readonly from?: ValueRead;
  readonly op?: number;
  readonly cycle: number;
}

/** By value, the one that takes over its register. A tie holds if nothing needs the operand afterwards. */
function heirsOf(
  { values, liveOuts }: RegisterUse,
  lifetimes: readonly Lifetime[],
  ii: number,
): Map<number, number> {
  const wantedAfter = new Map<number, number>();
  for (const { value, distance } of liveOuts)
    wantedAfter.set(value, Math.max(distance, wantedAfter.get(value) ?? 0));
  const heirs = new Map<number, number>();
  values.forEach(({ tie, file, width }, index) => {
    if (!tie || heirs.has(tie.value)) return;
    const source = values[tie.value];
    if (
      source.kind !== 'invariant' &&
      source.file === file &&
      source.width === width &&
      source.seeds.length <= tie.distance &&
      (wantedAfter.get(tie.value) ?? -1) < tie.distance &&
      lifetimes[tie.value].dies <= lifetimes[index].born + tie.distance * ii
    )
      heirs.set(tie.value, index);
  });
  return heirs;
}

export function chainsOf(
  use: RegisterUse,
  lifetimes: readonly Lifetime[],
  ii: number,
): { chains: Chain[]; copies: Copy[] } {
  const { values } = use;
  const heirs = heirsOf(use, lifetimes, ii);
  const inherits = new Set(heirs.values());
  const chains: Chain[] = [];
  const copies: Copy[] = [];
  const seen = new Uint8Array(values.length);
  const walkFrom = (head: number): void => {
    if (seen[head]) return;
    let members: Chain['members'][number][] = [];
    let value: number | undefined = head;
    let offset = 0;
    let dies = 0;
    while (value !== undefined && !seen[value]) {
      seen[value] = 1;
      members = grown(members, { value, offset });
      dies = lifetimes[value].dies + offset * ii;
      value = heirs.get(value);
      if (value !== undefined) offset += values[value].tie?.distance ?? 0;
    }
    const { kind, tie, op, copyOf } = values[head];
    const { born } = lifetimes[head];
    const fixed = kind === 'invariant' || (value === head && offset === 1);
    const copied = tie !== undefined && !fixed;
    if (copied) copies.push({ kind: 'tie', to: head, from: tie, op, cycle: born });
    if (copyOf) copies.push({ kind: 'carrier', to: head, from: copyOf.read, cycle: born });
    // The copy comes before the reads of its cycle, so it cannot take a register that one of them frees.
    chains.push({ members, fixed, born: copied ? born - 1 : born, dies });
  };
  values.forEach((_, value) => inherits.has(value) || walkFrom(value));
  // What is left once every open chain has been walked from its head lies on rings.
  inherits.forEach(walkFrom);
  return { chains, copies };
}
