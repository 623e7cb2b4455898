/**
 * Runs an agenda, cycle by cycle. Each instruction means what it does to the interpreter, but an operand comes from a
 * physical register and nowhere else. There are no interlocks: whatever would need one is a fault.
 */
import { type Datum, halting, isList, listOf } from '../execute/data';
import type { Site } from '../execute/memory';
import type { Exit } from '../expand/plan';
import { accessOf } from '../ir/access';
import { type Instruction, type Terminator, isTerminator } from '../ir/instructions';
import { renamedOperand } from '../ir/renaming';
import type { Value } from '../ir/values';
import type { OperandRead, ValueRead } from '../registers/values';
import { counted } from '../wording';
import type { Agenda, Event } from './agenda';
import { Units } from './hazards';
import type { LoopCode } from './loop-code';
import type { Recorder } from './recorder';
import type { Fault } from './records';
import { type Content, RegisterBank, type RegisterMap } from './register-bank';

export interface Setup {
  readonly agenda: Agenda;
  readonly registers: RegisterMap;
  /** Where the plain loop takes over from a pipeline, and the registers that it has. */
  readonly leftovers?: { readonly from: number; readonly registers: RegisterMap };
  readonly trips: number;
  /** What a value holds as the loop begins. */
  readonly onEntry: (value: Value) => Datum;
  /** For a side exit, the cycles in which the leaving iteration's operations are finished. */
  readonly finishing?: (op: number, iteration: number) => (op: number) => number | undefined;
}

export interface Ending {
  readonly cycles: number;
  /** The issue of the side exit that was taken. */
  readonly departure?: Event;
  readonly exit?: Exit;
  readonly liveOuts: readonly Datum[];
}

export class Processor {
  private readonly bank = new RegisterBank();
  private readonly units: Units;
  /** By address, the last store there. */
  private readonly stores = new Map<number, Event>();
  /** The results of the instructions of the operation in hand. */
  private readonly inside = new Map<string, Datum>();
  private event: Event = { task: { op: 0 }, cycle: -1, iteration: 0, plain: false };
  private departure?: Event;

  constructor(
    private readonly code: LoopCode,
    private readonly setup: Setup,
    private readonly recorder: Recorder,
  ) {
    this.units = new Units(code.loop.problem);
  }

  run(): Ending {
    const { memory } = this.code.original.runtime;
    const { agenda, finishing } = this.setup;
    this.enter();
    memory.watcher = (address, site, value) => this.accessed(address, site, value);
    const halt = halting(() => {
      this.follow(agenda.events);
      const { departure } = this;
      if (departure)
        this.follow(agenda.after(departure, finishing?.(departure.task.op ?? 0, departure.iteration)));
    });
    memory.watcher = undefined;
    this.bank.endCycle();
    if (!halt) return this.leave();
    this.fault('halted', halt.message);
    return { cycles: this.event.cycle + 1, liveOuts: [] };
  }

  private enter(): void {
    const { onEntry } = this.setup;
    for (const [value, { kind, local, seeds }] of this.code.values.values.entries()) {
      if (kind === 'invariant') this.write({ value, iteration: 0, datum: onEntry(local) }, local);
      seeds.forEach((seed, age) => this.write({ value, iteration: -1 - age, datum: onEntry(seed) }, seed));
    }
  }

  /** Stops early if a side exit is taken. */
  private follow(events: readonly Event[]): void {
    const { departure } = this;
    for (const [index, event] of events.entries()) {
      if (event.cycle !== this.event.cycle) this.beginCycle(events, index);
      this.event = event;
      const { task } = event;
      if (task.op === undefined) this.copy(task.carrier);
      else this.issue(task.op);
      if (this.departure !== departure) return;
    }
  }

  /** An operation that works in place on a copy takes its register before anything is read. */
  private beginCycle(events: readonly Event[], first: number): void {
    this.bank.endCycle();
    for (let index = first; events.at(index)?.cycle === events[first].cycle; index++) {
      const { task, iteration } = events[index];
      const registers = this.registersOf(iteration);
      for (const value of task.op === undefined ? [] : this.code.values.operations[task.op].writes)
        if (registers.copiedInto.has(value))
          this.bank.set(registers.locate(value, iteration), { value, iteration, datum: null });
    }
  }

  private leave(): Ending {
    const { departure, setup, code } = this;
    const { plan } = code.original;
    const last = this.recorder.lastIssue;
    const exit = departure ? code.exitAt(departure.task.op ?? 0) : plan.exit;
    // The code after the loop waits for results that are still on their way. That is not the loop's time.
    this.event = { ...this.event, cycle: Infinity, iteration: departure?.iteration ?? setup.trips - 1 };
    this.inside.clear();
    const liveOuts = exit?.liveOuts.map((value) => this.operand(value, this.event.iteration)) ?? [];
    return { cycles: departure ? last + 1 : setup.agenda.cycles, departure, exit, liveOuts };
  }

  private issue(op: number): void {
    const { code, event, inside } = this;
    const { cycle, iteration, plain } = event;
    const { placements } = plain ? code.loop.unpipelined : code.loop.schedule;
    const { overbooked, ...booking } = this.units.book(op, placements[op], cycle);
    if (overbooked !== undefined) this.fault('overbooked', `needs ${overbooked}, and all are busy`);
    inside.clear();
    let result = (): string => '';
    for (const instruction of code.working[op]) {
      const operands = instruction.operands.map((operand) => this.operand(operand, iteration));
      if (isTerminator(instruction)) {
        const leaves = this.branch(instruction, operands.at(0));
        result = () => (leaves ? 'leaves' : 'stays');
        continue;
      }
      const datum = this.compute(instruction, operands);
      inside.set(instruction.id, datum);
      if (instruction.id !== code.loop.problem.ops[op].id) continue;
      const access = accessOf(instruction);
      result = () =>
        access?.writes
          ? this.recorder.text(operands[0], access.type)
          : this.recorder.text(datum, instruction.type);
    }
    for (const value of code.values.operations[op].writes) {
      const { local } = code.values.values[value];
      const datum = inside.get(local.id) ?? null;
      this.write({ value, iteration, datum, source: { op, iteration, cycle } }, local);
    }
    this.recorder.issued(cycle, () => ({ op, iteration, ...booking, result: result() }));
  }

  /** Where loads cannot fault, one that runs ahead of an exit may stray, and then gives poison. */
  private compute(instruction: Instruction, operands: Datum[]): Datum {
    const { code } = this;
    let datum: Datum = null;
    const work = (): unknown => (datum = code.operationOf(instruction)(...operands));
    if (code.speculates && accessOf(instruction)?.writes === false) halting(work);
    else work();
    return datum;
  }

  /** The count of the trips is the agenda's, so only a side exit changes the course of the run. */
  private branch(terminator: Terminator, condition: Datum | undefined): boolean {
    const { plan } = this.code.original;
    if (terminator === plan.branch) return this.event.iteration === this.setup.trips - 1;
    if (condition === null) this.fault('halted', 'branches on poison');
    const leaves = !plan.labels.has(terminator.targets[condition === 0 ? 1 : 0]);
    if (leaves && this.departure) this.fault('halted', 'leaves after a later exit has been taken');
    else if (leaves) this.departure = this.event;
    return leaves;
  }

  private copy(carrier: number): void {
    const { iteration } = this.event;
    const { copyOf, local } = this.code.values.values[carrier];
    if (!copyOf) return;
    const { operand, read } = copyOf;
    this.inside.clear();
    const source = read && this.fetch(read, iteration)?.source;
    this.write({ value: carrier, iteration, datum: this.operand(operand, iteration), source }, local);
  }

  private operand(operand: Value, iteration: number): Datum {
    const { code, inside } = this;
    if (operand.kind !== 'local') return code.constant(operand);
    if (inside.has(operand.id)) return inside.get(operand.id) ?? null;
    const read = code.values.readOf(operand);
    const cast = code.freeCast(operand.id);
    if (cast && (!read || (read.distance === 0 && inside.has(code.values.values[read.value].local.id))))
      return this.cast(cast, this.operand(renamedOperand(cast), iteration), iteration);
    const datum = read ? this.throughCasts(read, iteration) : this.setup.onEntry(operand);
    // The register of a splat may hold only its scalar.
    const { type } = operand;
    return type.kind === 'vector' && !isList(datum) ? listOf(type.lanes, () => datum) : datum;
  }

  private throughCasts(read: OperandRead, iteration: number): Datum {
    const written = iteration - read.distance;
    let datum = this.fetch(read, iteration)?.datum ?? null;
    // A seed enters at a phi, and so has passed the casts before it.
    for (const { instruction, phisBefore } of read.casts)
      if (written + phisBefore >= 0) datum = this.cast(instruction, datum, written + phisBefore);
    return datum;
  }

  private cast(cast: Instruction, datum: Datum, iteration: number): Datum {
    const renamed = renamedOperand(cast);
    const operands = cast.operands.map((each) => {
      if (each === renamed) return datum;
      return each.kind !== 'local' || cast.opcode === 'getelementptr' ? this.operand(each, iteration) : null;
    });
    return this.code.operationOf(cast)(...operands);
  }

  private registersOf(iteration: number): RegisterMap {
    const { registers, leftovers } = this.setup;
    return leftovers && iteration >= leftovers.from ? leftovers.registers : registers;
  }

  private fetch({ value, distance }: ValueRead, reader: number): Content | undefined {
    const { code, event } = this;
    const isInvariant = code.values.values[value].kind === 'invariant';
    const iteration = isInvariant ? 0 : reader - distance;
    const registers = isInvariant ? this.setup.registers : this.registersOf(event.iteration);
    const location = registers.locate(value, iteration);
    const found = this.bank.read(location, value, iteration);
    if (found?.value !== value || found.iteration !== iteration) {
      const isYetToCome = !this.recorder.hasWritten(value, iteration);
      const place = `${registers.files[location.file].name} register ${location.register}`;
      const wanted = code.nameOf(value, iteration);
      if (isYetToCome || !found) this.fault('not-ready', `reads ${wanted}, which has not been computed`);
      else
        this.fault(
          'overwritten',
          `reads ${wanted} from ${place}, which ${code.nameOf(found.value, found.iteration)} has overwritten`,
        );
      return found;
    }
    const { source } = found;
    if (!source || event.task.op === undefined) return found;
    const wait = code.latencies.wait(source.op, event.task.op, event.iteration - source.iteration);
    if (event.cycle >= source.cycle + wait) return found;
    const early = counted(source.cycle + wait - event.cycle, 'cycle');
    this.fault('not-ready', `reads ${code.nameOf(value, iteration)} ${early} before it is ready`);
    return { ...found, datum: null };
  }

  /** What the plain loop takes over from the pipeline is moved to its registers as it is made. */
  private write(content: Content, held: Value): void {
    const { code, setup, event } = this;
    const { value, iteration, source } = content;
    const { kind, tie } = code.values.values[value];
    const own = kind === 'invariant' ? setup.registers : this.registersOf(iteration);
    const { leftovers } = setup;
    const isHandedOver =
      leftovers &&
      kind !== 'invariant' &&
      iteration < leftovers.from &&
      iteration + code.values.values[value].seeds.length >= leftovers.from;
    const maps = isHandedOver ? [own, leftovers.registers] : [own];
    const locations = maps.map((map) => map.locate(value, iteration));
    this.bank.write(content, locations);
    const ready = source && source.cycle + code.latencies.landing(source.op, tie?.kind === 'post-increment');
    const lands = event.cycle < 0 ? -1 : Math.max(event.cycle + 1, ready ?? 0);
    this.recorder.wrote(content, held.type, locations, event.cycle, lands);
  }

  private accessed(address: number, site: Site, value: Datum): void {
    const { event, code } = this;
    this.recorder.accessed(event, address, site, value);
    const store = site.writes ? undefined : this.stores.get(address);
    if (site.writes) this.stores.set(address, event);
    if (store?.task.op === undefined) return;
    const early = store.cycle + code.loop.problem.ops[store.task.op].latency - event.cycle;
    if (early > 0)
      this.fault('not-ready', `reads memory ${counted(early, 'cycle')} before a store has reached it`);
  }

  private fault(kind: Fault['kind'], what: string): void {
    const { task, cycle, iteration } = this.event;
    const op = task.op ?? 0;
    const isOver = cycle === Infinity;
    const subject = isOver
      ? 'The code after the loop'
      : `${task.op === undefined ? 'A copy' : `"${this.code.loop.labels[op].text}"`} of iteration ${iteration}`;
    const when = isOver ? this.recorder.lastIssue + 1 : cycle;
    this.recorder.faulted({ kind, cycle: when, op, iteration, message: `${subject} ${what}.` });
  }
}
