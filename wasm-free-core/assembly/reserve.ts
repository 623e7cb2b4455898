/**
 * Instructions need more registers than operations do: for constants, for scratch values, and for operands that are read
 * late. Each need becomes one more value or read, so that the ordinary allocator can meet them all.
 */
import { I32 } from '../ir/types';
import { type Allocation, allocate, registerOf } from '../registers/allocate';
import { type Storage, filesOf } from '../registers/files';
import type { OperationValues, RegisterUse, RegisterValue, ValueRead } from '../registers/values';
import type { Placement, Schedule } from '../schedule/problem';
import type { Machine } from '../target/machine';
import { type CodeLine, type OperationCode, type Source, registersIn } from './code';

export interface Task extends OperationCode {
  readonly cycle: number;
  /** Absent for a copy that stands for a phi. */
  readonly op?: number;
  /** The result first. */
  readonly writes: readonly number[];
}

export interface Reservation {
  readonly allocation: Allocation;
  /** By file, constants included. */
  readonly used: readonly number[];
  readonly presets: readonly (Source & { readonly kind: 'preset' })[];
  /** Where a task of this iteration finds a source. */
  place(source: Source, iteration: number, task?: Task): { readonly file: number; readonly register: number };
}

const linesOf = ({ lines, untied = [], repeats = [] }: OperationCode): CodeLine[] => [
  ...lines,
  ...untied,
  ...repeats,
];

class Needs {
  readonly values: RegisterValue[];
  readonly operations: OperationValues[];
  readonly placements: Placement[];
  readonly presets: Reservation['presets'][number][] = [];
  readonly scratch = new Map<Task, Map<string, number>>();
  private readonly fixed = new Map<string, number>();

  constructor(
    use: RegisterUse,
    schedule: Schedule,
    private readonly machine: Machine,
  ) {
    this.values = [...use.values];
    // What is read is taken from the instructions.
    this.operations = use.operations.map(({ writes }) => ({ writes, reads: [] }));
    this.placements = [...schedule.placements];
  }

  /** Returns the index of an operation that does nothing else. */
  touch(cycle: number, reads: readonly ValueRead[]): number {
    this.placements.push({ cycle, alternative: 0 });
    return this.operations.push({ writes: [], reads }) - 1;
  }

  readOf(source: Source, task?: Task): ValueRead {
    if (source.kind === 'value') return source;
    if (source.kind === 'scratch')
      return { value: (task && this.scratch.get(task)?.get(source.key)) ?? 0, distance: 0 };
    if (!this.fixed.has(source.key)) this.presets.push(source);
    return { value: this.forGood(source.key, source.storage), distance: 0 };
  }

  add(task: Task, lingers: boolean): void {
    const own = new Map<string, number>();
    this.scratch.set(task, own);
    const taken = new Map<string, number>();
    for (const line of linesOf(task))
      for (const { source } of registersIn(line)) {
        const cycle = task.cycle + line.delay;
        if (source.kind === 'scratch' && !own.has(source.key)) {
          // Without packets an operation's lines stay together, so all operations share the same few registers.
          const shape = `scratch ${source.storage.file} ${source.storage.width}`;
          taken.set(shape, (taken.get(shape) ?? 0) + 1);
          const value = this.machine.assembly?.packets
            ? this.value({ ...source.storage, kind: 'result', op: this.touch(cycle, []) })
            : this.forGood(`${shape} ${taken.get(shape)}`, source.storage);
          own.set(source.key, value);
        }
        const read = this.readOf(source, task);
        const isResult = read.distance === 0 && task.writes.includes(read.value);
        const isTied = task.writes.some((each) => this.values[each].tie?.value === read.value);
        if (line.delay > 0) this.touch(cycle + Number(isResult), [read]);
        else if (!isResult)
          this.touch(cycle + Number((lingers && !isTied) || this.followsCopy(task, read)), [read]);
      }
    const [result] = task.writes;
    if (task.overwrites) {
      const { value, distance } = this.readOf(task.overwrites.source, task);
      this.touch(task.cycle, [{ value, distance }]);
      this.values[result] = { ...this.values[result], tie: { value, distance, kind: 'overwrite' } };
    }
    if (task.op === undefined) {
      const op = this.touch(task.cycle, []);
      this.values[result] = { ...this.values[result], kind: 'result', copyOf: undefined, op };
    }
  }

  /** Without packets, a copy into the result's register comes just ahead, and must not land on another operand. */
  private followsCopy(task: Task, { value, distance }: ValueRead): boolean {
    if (!task.overwrites || this.machine.assembly?.packets) return false;
    const lost = this.readOf(task.overwrites.source, task);
    return lost.value !== value || lost.distance !== distance;
  }

  /** These go to a second set of files, and are numbered after the loop's own values, whose numbers so stay the same. */
  private forGood(key: string, storage: Storage): number {
    const file = storage.file + filesOf(this.machine).length;
    const value = this.fixed.get(key) ?? this.value({ ...storage, file, kind: 'invariant' });
    this.fixed.set(key, value);
    return value;
  }

  private value(given: Omit<RegisterValue, 'local' | 'seeds'>): number {
    return this.values.push({ ...given, local: { kind: 'local', id: '', type: I32 }, seeds: [] }) - 1;
  }
}

/** The operands of a `lingering` task keep their registers through its cycle, so that nothing there writes over them. */
export function reserve(
  use: RegisterUse,
  schedule: Schedule,
  machine: Machine,
  tasks: readonly Task[],
  lingering: ReadonlySet<Task>,
): Reservation {
  const needs = new Needs(use, schedule, machine);
  for (const task of tasks) needs.add(task, lingering.has(task));
  const { values, operations, placements, presets } = needs;
  const files = filesOf(machine);
  const all = { values, operations, liveOuts: use.liveOuts };
  const twice = { ...machine, registers: [...files, ...files] };
  const allocation = allocate(all, { ii: schedule.ii, placements }, twice, 'unrolled');
  const starts = files.map((_, file) => {
    const align = values.reduce(
      (most, each) => (each.file === file + files.length ? Math.max(most, each.align) : most),
      1,
    );
    return Math.ceil(allocation.files[file].used / align) * align;
  });
  return {
    allocation,
    presets,
    used: starts.map((start, file) => start + allocation.files[file + files.length].used),
    place(source, iteration, task) {
      const { value, distance } = needs.readOf(source, task);
      const file = values[value].file % files.length;
      const start = values[value].file === file ? 0 : starts[file];
      return { file, register: start + registerOf(allocation, all, value, iteration - distance) };
    },
  };
}
