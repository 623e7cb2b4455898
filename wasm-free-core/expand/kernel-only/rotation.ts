/**
 * Rotating registers, written as chains of phis.
 *
 * A value's *age* says whose it is: in pass k, the value of age a belongs to iteration k - a. A value is born at the
 * age of its stage. Each pass moves it one phi down its chain, as the loop branch moves it one register along.
 */
import { type Builder, phi } from '../../ir/builder';
import type { Phi } from '../../ir/instructions';
import type { Names } from '../../ir/names';
import { type Local, type Value, local } from '../../ir/values';
import type { Carried, Plan } from '../plan';

interface Link {
  readonly id: string;
  readonly first: Value;
  /** What it takes from the pass before: this value at this age. */
  readonly from: readonly [Value, number];
}

export class Rotation {
  /** By the id of a value: the version that this pass computes, and the phis that hold those of earlier passes. */
  private readonly youngest = new Map<string, Value>();
  private readonly older = new Map<string, Value[]>();
  private readonly links: Link[] = [];
  private readonly births = new Map<string, number>();
  /** The header phis that are written within a pass, by the id of the value that they take. */
  private readonly followers = new Map<string, Carried[]>();

  constructor(
    plan: Plan,
    private readonly names: Names,
  ) {
    for (const carried of plan.carried.values()) {
      if (carried.next.kind !== 'local') continue;
      const known = this.followers.get(carried.next.id);
      if (known) known.push(carried);
      else this.followers.set(carried.next.id, [carried]);
    }
    // What an iteration leaves in stage s is the next one's in the same pass, where that one has age s - 1.
    for (const { instruction, stage } of plan.body) this.births.set(instruction.id, stage);
    for (const [id, age] of this.births) {
      if (age === 0) this.followers.delete(id);
      for (const { phi } of this.followers.get(id) ?? []) this.births.set(phi.id, age - 1);
    }
    // The other header phis take a value of the pass before, so they stay what they are.
    for (const { phi, first, next } of plan.carried.values()) {
      if (this.births.has(phi.id)) continue;
      this.births.set(phi.id, 0);
      this.youngest.set(phi.id, local(phi));
      this.links.push({ id: phi.id, first, from: [next, 0] });
    }
  }

  /**
   * Notes that the pass has computed a value, and hands it to the header phis that take it. While its stage is off
   * they get their initial values, as a register does that was set before the loop and that no write has touched.
   */
  write(value: Local, predicates: readonly Value[], code: Builder): void {
    const written: [string, Value][] = [[value.id, value]];
    for (const [id, result] of written) {
      this.youngest.set(id, result);
      const age = this.births.get(id) ?? 0;
      if (age === 0) continue;
      for (const { phi, first } of this.followers.get(id) ?? [])
        written.push([phi.id, code.select(`${phi.id}.now`, predicates[age], result, first)]);
    }
  }

  read(value: Value, age: number): Value {
    const birth = value.kind === 'local' ? this.births.get(value.id) : undefined;
    if (value.kind !== 'local' || birth === undefined) return value;
    if (age < birth) throw new Error(`%${value.id} is read before the stage that computes it`);
    const chain = this.older.get(value.id) ?? [];
    this.older.set(value.id, chain);
    while (birth + chain.length < age) {
      const id = this.names.fresh(`${value.id}.rot${chain.length + 1}`);
      this.links.push({ id, first: { kind: 'zero', type: value.type }, from: [value, birth + chain.length] });
      chain.push(local({ id, type: value.type }));
    }
    const found = age === birth ? this.youngest.get(value.id) : chain[age - birth - 1];
    if (!found) throw new Error(`%${value.id} is read before the row that computes it`);
    return found;
  }

  /** To be asked when the whole pass has been written. */
  phis(preheader: string, kernel: string): Phi[] {
    return this.links.map(({ id, first, from }) =>
      phi(id, first.type, [
        [first, preheader],
        [this.read(...from), kernel],
      ]),
    );
  }
}
