/** Writes down the beginning of a run, for as long as there is room. */
import type { Datum } from '../execute/data';
import type { Site } from '../execute/memory';
import type { Type } from '../ir/types';
import type { Agenda, Event } from './agenda';
import type { Arrays } from './arrays';
import type { LoopCode } from './loop-code';
import type { Fault, Issue, MemoryAccess, RegisterWrite, SimulatedCycle } from './records';
import type { Content, Location } from './register-bank';
import type { ReadableWorld } from './world';

const MOST_CYCLES = 4000;
const MOST_ENTRIES = 16_000;
const MOST_FAULTS = 8;

export class Recorder {
  readonly writes: RegisterWrite[] = [];
  readonly accesses: MemoryAccess[] = [];
  readonly faults: Fault[] = [];
  lastIssue = -1;
  private readonly issues = new Map<number, Issue[]>();
  /** By value, its newest iteration. */
  private readonly newest = new Map<number, number>();
  private entries = 0;
  /** The first cycle that is not recorded. */
  private horizon = MOST_CYCLES;

  constructor(
    private readonly code: LoopCode,
    private readonly world: ReadableWorld,
    private readonly arrays: Arrays,
  ) {}

  private admits(cycle: number): boolean {
    if (++this.entries > MOST_ENTRIES) this.horizon = Math.min(this.horizon, Math.max(cycle, 0) + 1);
    return cycle < this.horizon;
  }

  text(datum: Datum, type: Type): string {
    return type.kind === 'void' ? '' : this.world.text(datum, type);
  }

  issued(cycle: number, issue: () => Issue): void {
    this.lastIssue = cycle;
    if (!this.admits(cycle)) return;
    const issues = this.issues.get(cycle) ?? [];
    issues.push(issue());
    this.issues.set(cycle, issues);
  }

  wrote(content: Content, type: Type, locations: readonly Location[], issued: number, lands: number): void {
    const { value, iteration, datum } = content;
    this.newest.set(value, Math.max(iteration, this.newest.get(value) ?? iteration));
    if (!this.admits(issued)) return;
    const { kind, op } = this.code.values.values[value];
    const what = { value: this.code.valueName(value), text: this.text(datum, type) };
    for (const { file, register } of locations)
      this.writes.push({
        issued,
        lands,
        file,
        register,
        ...what,
        ...(kind !== 'invariant' && { op, iteration }),
      });
  }

  hasWritten(value: number, iteration: number): boolean {
    return iteration <= (this.newest.get(value) ?? -Infinity);
  }

  accessed({ cycle, task: { op = 0 }, iteration }: Event, address: number, site: Site, value: Datum): void {
    const place = this.admits(cycle) && this.arrays.placeOf(address, site);
    if (!place) return;
    const text = this.text(value, site.codec.type);
    this.accesses.push({ cycle, op, iteration, writes: site.writes, ...place, text });
  }

  faulted(fault: Fault): void {
    if (this.faults.length < MOST_FAULTS) this.faults.push(fault);
  }

  /** What follows a side exit is an epilog, in windows of the same length. */
  timeline({ windows }: Agenda, cycles: number, rotates: boolean, departure?: Event): SimulatedCycle[] {
    const isAbandoned = ({ op, iteration }: Issue): boolean =>
      departure !== undefined && (iteration - departure.iteration || op - (departure.task.op ?? 0)) > 0;
    let place = 0;
    return Array.from({ length: Math.min(cycles, this.horizon) }, (_, cycle) => {
      const hasLeft = departure !== undefined && cycle > departure.cycle;
      if (!hasLeft && cycle >= windows[place].end) place++;
      const { window, start, end } = windows[place];
      const index = place + Math.floor((cycle - start) / (end - start));
      return {
        role: hasLeft && window.role !== 'plain' ? 'epilog' : window.role,
        window: index,
        rotation: rotates ? index : 0,
        issues: (this.issues.get(cycle) ?? []).map((each) =>
          isAbandoned(each) ? { ...each, abandoned: true } : each,
        ),
      };
    });
  }
}
