/**
 * The values of a loop that live in registers, whatever its schedule.
 *
 * A phi and a free cast take no register: whoever reads one reads the value behind it, as it was some iterations ago.
 * What the phis hold on entry is that value's `seeds`, the results of the iterations before the first.
 */
import { type SimpleLoop, simpleLoopAt } from '../analysis/loops';
import { accessOf } from '../ir/access';
import { buildCfg } from '../ir/cfg';
import { type Instruction, type Phi, incomingValue, isPhi } from '../ir/instructions';
import { type Func, terminatorOf } from '../ir/module';
import { renamedOperand } from '../ir/renaming';
import { type Local, type Value, isLocal, local, valueKey } from '../ir/values';
import { splatted } from '../ir/vectors';
import { Dataflow } from '../select/dataflow';
import { grown } from '../short-list';
import type { Machine } from '../target/machine';
import { type Storage, storageIn } from './files';

export interface BodyOperation {
  readonly id: string;
  readonly instructions: readonly string[];
  /** Those of its instructions that only rename what a register holds. */
  readonly free?: readonly string[];
  /** The operand whose register takes the result. */
  readonly overwrites?: Value;
  /** The splats of which it reads only the scalar. */
  readonly scalars?: readonly Value[];
}

export interface SelectedBody {
  readonly fn: Func;
  readonly header: string;
  readonly operations: readonly BodyOperation[];
}

/** What `values[value]` was `distance` iterations ago. */
export interface ValueRead {
  readonly value: number;
  readonly distance: number;
}

export interface OperandRead extends ValueRead {
  /** The free casts from the register to the operand, in order, each with the number of phis that come before it. */
  readonly casts: readonly { readonly instruction: Instruction; readonly phisBefore: number }[];
}

export interface RegisterValue extends Storage {
  /** The IR value that it holds. A `carrier` holds what this phi will be in the next iteration. */
  readonly local: Local;
  /**
   * An `invariant` is set before the loop. A `carrier` stands behind a phi that cannot be looked through: one in a ring
   * of phis, one fed by an invariant, or a second phi of one value with another start. A copy writes it.
   */
  readonly kind: 'result' | 'invariant' | 'carrier';
  /** Of a result: the index of the operation that writes it. */
  readonly op?: number;
  /** Of a carrier: what is copied into it. `read` is absent for a constant. */
  readonly copyOf?: { readonly operand: Value; readonly read?: OperandRead };
  /** `seeds[k]` stands for its iteration `-1 - k`, and is put in that iteration's register before the loop. */
  readonly seeds: readonly Value[];
  /** The operand whose register the instruction writes it to. */
  readonly tie?: ValueRead & { readonly kind: 'post-increment' | 'overwrite' };
}

export interface OperationValues {
  /** Indices into `values`: the result, if there is one, and a stepped pointer. */
  readonly writes: readonly number[];
  readonly reads: readonly ValueRead[];
}

/** A value that is used after the loop. */
export interface LiveOut extends ValueRead {
  readonly local: Local;
  /** The operation that leaves, for a side exit. */
  readonly sideExit?: number;
}

export interface RegisterUse {
  readonly values: readonly RegisterValue[];
  /** In the order of the body's operations. */
  readonly operations: readonly OperationValues[];
  readonly liveOuts: readonly LiveOut[];
}

export interface LoopValues extends RegisterUse {
  /** Absent for a constant, and for what never leaves its operation, as the product of a multiply-add. */
  readOf(operand: Value): OperandRead | undefined;
}

/** The instructions of an operation that do more than rename. */
export function workingIn({ instructions, free }: BodyOperation, flow: Dataflow): Instruction[] {
  let working: Instruction[] | undefined;
  for (let at = 0; at < instructions.length; at++) {
    const instruction = flow.definitions.get(instructions[at]);
    if (instruction && !free?.includes(instruction.id)) working = grown(working, instruction);
  }
  return working ?? [];
}

const operandsOf = ({ operands }: Instruction): readonly Value[] => operands;

const isAmong = (reads: readonly ValueRead[], { value, distance }: ValueRead): boolean =>
  reads.length > 0 && reads.some((each) => each.value === value && each.distance === distance);

const NO_CASTS: OperandRead['casts'] = [];

type Draft = { -readonly [Key in keyof RegisterValue]: RegisterValue[Key] } & { seeds: Value[] };

/** Follows operands back to the values behind them, and makes each value when it is first met. */
class Resolver {
  readonly values: Draft[] = [];
  readonly known = new Map<string, OperandRead | undefined>();

  constructor(
    private readonly loop: SimpleLoop,
    private readonly flow: Dataflow,
    private readonly owners: ReadonlyMap<string, number>,
    private readonly free: ReadonlySet<string>,
    private readonly storageOf: (value: Local) => Storage,
  ) {}

  resolve(operand: Value): OperandRead | undefined {
    if (operand.kind !== 'local' || this.known.has(operand.id)) return this.readOf(operand);
    const maker = this.flow.sourceOf(operand);
    if (!this.isLookedThrough(maker)) return this.hold(operand, maker);
    const path = new Set<Instruction>();
    let current: Value = operand;
    while (current.kind === 'local' && !this.known.has(current.id)) {
      const source = this.flow.sourceOf(current);
      if (!source || !this.isLookedThrough(source)) this.hold(current, source);
      else if (isPhi(source) && path.has(source)) this.carry(source);
      else {
        path.delete(source);
        path.add(source);
        current = this.behind(source);
      }
    }
    // A ring entered at a cast is walked past its start, so one pass may not settle it.
    for (let open = [...path].reverse(); open.length > 0;) open = open.filter((each) => !this.settle(each));
    return this.readOf(operand);
  }

  readonly readOf = (operand: Value): OperandRead | undefined =>
    operand.kind === 'local' ? this.known.get(operand.id) : undefined;

  private isLookedThrough(source: Instruction | undefined): boolean {
    return source !== undefined && (isPhi(source) || this.free.has(source.id));
  }

  private hold(value: Local, source: Instruction | undefined): OperandRead {
    const read = { value: this.add(value, source ? 'result' : 'invariant'), distance: 0, casts: NO_CASTS };
    this.known.set(value.id, read);
    return read;
  }

  private behind(source: Instruction): Value {
    return isPhi(source) ? incomingValue(source, this.loop.latch.label) : renamedOperand(source);
  }

  private settle(source: Instruction): boolean {
    if (this.known.has(source.id)) return true;
    const behind = this.behind(source);
    if (behind.kind === 'local' && !this.known.has(behind.id)) return false;
    const read = this.readOf(behind);
    if (isPhi(source)) this.lookThrough(source, read);
    else
      this.known.set(
        source.id,
        read && { ...read, casts: [...read.casts, { instruction: source, phisBefore: read.distance }] },
      );
    return true;
  }

  private lookThrough(phi: Phi, read: OperandRead | undefined): void {
    if (!read || this.values[read.value].kind === 'invariant') return this.carry(phi);
    const first = incomingValue(phi, this.loop.preheader.label);
    const seed = (this.values[read.value].seeds[read.distance] ??= first);
    if (valueKey(seed) !== valueKey(first)) return this.carry(phi);
    this.known.set(phi.id, { ...read, distance: read.distance + 1 });
  }

  private carry(phi: Phi): void {
    const value = this.add(local(phi), 'carrier');
    this.values[value].seeds.push(incomingValue(phi, this.loop.preheader.label));
    this.values[value].copyOf = { operand: this.behind(phi) };
    this.known.set(phi.id, { value, distance: 1, casts: [] });
  }

  private add(value: Local, kind: RegisterValue['kind']): number {
    const op = this.owners.get(value.id);
    const { file, width, align } = this.storageOf(value);
    return this.values.push({ local: value, kind, op, seeds: [], file, width, align }) - 1;
  }
}

/** The allocator, the expanders and the assembler all ask about the same body. */
const lastFound = new WeakMap<
  SelectedBody['operations'],
  { fn: Func; machine: Machine; values: LoopValues }
>();

export function valuesOf(body: SelectedBody, machine: Machine): LoopValues {
  const { fn, operations } = body;
  const last = lastFound.get(operations);
  if (last?.fn === fn && last.machine === machine) return last.values;
  const values = findValues(body, machine);
  lastFound.set(operations, { fn, machine, values });
  return values;
}

function findValues({ fn, header, operations }: SelectedBody, machine: Machine): LoopValues {
  const cfg = buildCfg(fn);
  const loop = simpleLoopAt(cfg, header);
  const flow = new Dataflow(fn, loop, machine);
  const owners = new Map<string, number>();
  const free = new Set<string>();
  operations.forEach((operation, op) => {
    operation.instructions.forEach((id) => owners.set(id, op));
    operation.free?.forEach((id) => free.add(id));
  });
  const resolver = new Resolver(loop, flow, owners, free, storageIn(loop, flow, machine));
  const { values, known, readOf } = resolver;

  /** An invariant splat that every reader takes as a scalar is never made. */
  const scalarFor = (operand: Value): Value | undefined => {
    const splat = operand.kind === 'local' && !flow.sourceOf(operand) && flow.definitions.get(operand.id);
    if (!splat || splat.type.kind !== 'vector') return undefined;
    const readers = flow.usersOf(splat).flatMap(({ id }) => owners.get(id) ?? []);
    const takesScalar = (op: number): boolean =>
      operations[op].scalars?.some((each) => isLocal(each, splat.id)) ?? false;
    return readers.every(takesScalar) ? splatted(operand, flow.definitions) : undefined;
  };
  const firstRead = (operand: Local): OperandRead | undefined => {
    const scalar = known.has(operand.id) ? undefined : scalarFor(operand);
    if (scalar) known.set(operand.id, resolver.resolve(scalar));
    return resolver.resolve(operand);
  };
  const isInternal = (operand: Value, op: number): boolean => {
    if (free.size === 0) return operand.kind === 'local' && owners.get(operand.id) === op;
    let source = flow.sourceOf(operand);
    while (source && free.has(source.id)) source = flow.sourceOf(renamedOperand(source));
    return source !== undefined && owners.get(source.id) === op;
  };

  const reads = operations.map((operation, op) => {
    const { id } = operation;
    const working = workingIn(operation, flow);
    const operands =
      working.length === 1 ? working[0].operands.slice() : ([] as Value[]).concat(...working.map(operandsOf));
    let found: ValueRead[] = [];
    for (let at = 0; at < operands.length; at++) {
      const operand = operands[at];
      if (operand.kind !== 'local' || isInternal(operand, op)) continue;
      const read = known.get(operand.id) ?? firstRead(operand);
      if (!read) continue;
      if (!isAmong(found, read)) found = grown(found, { value: read.value, distance: read.distance });
      // A gather adds its offsets to a base by itself, and so reads that too.
      if (read.casts.length === 0) continue;
      for (const { instruction } of read.casts)
        if (instruction.opcode === 'getelementptr')
          for (const base of instruction.operands)
            if (base !== renamedOperand(instruction) && !operands.includes(base)) operands.push(base);
    }
    const main = known.has(id) ? undefined : working.find((each) => each.id === id);
    if (main && main.type.kind !== 'void') resolver.resolve(local(main));
    return found;
  });

  const liveOuts = loop.exits.flatMap(({ from, to }) =>
    cfg
      .block(to)
      .instructions.flatMap(({ operands }) => operands)
      .flatMap((operand): LiveOut[] => {
        if (operand.kind !== 'local' || !flow.sourceOf(operand)) return [];
        const read = resolver.resolve(operand);
        const sideExit = from === loop.latch ? undefined : owners.get(terminatorOf(from).id);
        return read ? [{ value: read.value, distance: read.distance, local: operand, sideExit }] : [];
      }),
  );

  const writes = operations.map((): number[] => []);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (value.copyOf) value.copyOf = { ...value.copyOf, read: resolver.resolve(value.copyOf.operand) };
    if (value.op === undefined) continue;
    const { id, overwrites } = operations[value.op];
    if (id === value.local.id && !overwrites && writes[value.op].length === 0) {
      writes[value.op] = [index];
      continue;
    }
    const main = flow.definitions.get(id);
    const own = flow.sourceOf(value.local);
    const steps = own !== main && main !== undefined && accessOf(main) !== undefined;
    const written = writes[value.op];
    writes[value.op] =
      written.length === 0 ? [index] : own === main ? [index, ...written] : [...written, index];
    const operand = steps ? own?.operands[0] : overwrites;
    const tied = operand && readOf(operand);
    if (tied)
      value.tie = {
        value: tied.value,
        distance: tied.distance,
        kind: steps ? 'post-increment' : 'overwrite',
      };
  }
  return {
    values,
    operations: reads.map((each, op) => ({ writes: writes[op], reads: each })),
    liveOuts,
    readOf,
  };
}
