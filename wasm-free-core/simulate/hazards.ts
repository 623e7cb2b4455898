/** What the hardware would not allow: a result used too soon, and a unit asked to do too much. */
import type { Edge, Placement, Problem } from '../schedule/problem';

const keyOf = (from: number, to: number, distance: number): string => `${from} ${to} ${distance}`;

export class Latencies {
  private readonly between = new Map<string, number>();
  /** By operation: the soonest that anything reads it, and that its stepped pointer is ready. */
  private readonly soonest = new Map<number, number>();
  private readonly steps = new Map<number, number>();

  constructor(private readonly problem: Problem) {
    const passesValue = ({ memory, kind }: Edge): boolean => kind === 'true' && !memory;
    // In a graph, an edge of any kind carries a value.
    for (const { from, to, distance, latency } of problem.edges.filter((edge) => !passesValue(edge)))
      this.between.set(keyOf(from, to, distance), latency);
    for (const { from, to, distance, latency, cause } of problem.edges.filter(passesValue)) {
      this.between.set(keyOf(from, to, distance), latency);
      this.soonest.set(from, Math.min(latency, this.soonest.get(from) ?? latency));
      if (cause === 'pointer-step') this.steps.set(from, Math.min(latency, this.steps.get(from) ?? latency));
    }
  }

  /** The edge knows of bypasses. A value that passes through a free cast, or a graph's own history, has none. */
  wait(from: number, to: number, distance: number): number {
    const unjoined = this.soonest.get(from) ?? this.problem.ops[from].latency;
    return this.between.get(keyOf(from, to, distance)) ?? (from === to ? Math.min(1, unjoined) : unjoined);
  }

  /** When a result is in its register. */
  landing(op: number, isSteppedPointer: boolean): number {
    return Math.max(1, (isSteppedPointer ? this.steps.get(op) : undefined) ?? this.problem.ops[op].latency);
  }
}

export interface Booking {
  readonly unit?: string;
  readonly slot: number;
  /** A unit of which there were too few. */
  readonly overbooked?: string;
}

export class Units {
  /** By cycle, then by unit. */
  private readonly busy = new Map<number, Map<string, number>>();

  constructor(private readonly problem: Problem) {}

  book(op: number, { alternative }: Placement, cycle: number): Booking {
    const { ops, units } = this.problem;
    const held = ops[op].uses[alternative].map(({ unit, offset }) => {
      const busy = this.busy.get(cycle + offset) ?? new Map<string, number>();
      const slot = busy.get(unit) ?? 0;
      this.busy.set(cycle + offset, busy.set(unit, slot + 1));
      return { unit, slot };
    });
    const overbooked = held.find(({ unit, slot }) => slot >= (units.get(unit) ?? 0))?.unit;
    return { slot: 0, ...held.at(0), overbooked };
  }
}
