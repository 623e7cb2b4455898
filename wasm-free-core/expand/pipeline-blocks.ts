/**
 * The blocks of a software pipeline, and the one idea that keeps their phis right.
 *
 * Several iterations are in flight at once, so "the value of x" is ambiguous. We name each value by its
 * instruction in the original loop and its *age*: how many iterations it lies behind the newest one begun. An
 * instruction of age a reads its operands at age a. If the block computes that version, it is used directly;
 * otherwise it comes in through a phi, made on demand by asking the block before for the same version. Every phi
 * of the pipeline is derived that way, and none is ever guessed from its neighbours.
 */
import { phi } from '../ir/builder';
import { copyWith } from '../ir/copy';
import type { Instruction, Phi } from '../ir/instructions';
import { Names } from '../ir/names';
import { type Local, type Value, local, poison } from '../ir/values';
import type { Plan, PlannedInstruction, ScheduledBody } from './plan';
import type { StageCopy } from './steps';
import { Versions } from './versions';

/** A copy of an instruction of the original loop. */
export interface Clone {
  readonly origin: PlannedInstruction;
  readonly copy: StageCopy;
  instruction: Instruction;
}

/** A phi that brings in one version of a value of the original loop. */
export interface Arrival {
  readonly value: Local;
  readonly age: number;
  phi: Phi;
}

export interface PipelineBlock {
  readonly label: string;
  readonly role: 'prolog' | 'kernel' | 'epilog' | 'exit' | 'side-epilog' | 'finish';
  readonly index: number;
  /** By `versionKey`. */
  readonly arrivals: Map<string, Arrival>;
  readonly computed: Versions;
  clones: Clone[];
  windows: readonly (readonly StageCopy[])[];
}

export const versionKey = (id: string, age: number): string => `${age} ${id}`;

export class PipelineBlocks {
  readonly names: Names;
  readonly prologs: PipelineBlock[] = [];
  readonly kernel: PipelineBlock;
  readonly epilogs: PipelineBlock[] = [];
  exit?: PipelineBlock;
  /** Whether the prologs branch to the epilogs yet. */
  linked = false;
  /** What the kernel's branch tests. */
  condition?: Value;
  /** What the code after the loop reads until there is an exit block, by the id that it read before. */
  readonly kernelOutputs = new Map<string, Value>();
  /** What has happened to phis since this was last reset. */
  tally = { added: 0, rewired: 0, removed: 0 };
  /** Whether the kernel takes the original loop's place, and so its names. */
  protected readonly replacesLoop: boolean = true;
  private readonly unfinished: Arrival[] = [];

  constructor(
    readonly input: ScheduledBody,
    readonly plan: Plan,
  ) {
    this.names = new Names(input.fn);
    this.kernel = this.newBlock('kernel', 0, 'kernel');
  }

  /** In the order of a long run. */
  get all(): PipelineBlock[] {
    return [...this.prologs, this.kernel, ...this.epilogs, ...(this.exit ? [this.exit] : [])];
  }

  /** A trip that ends in this prolog goes on in that epilog, and the other way round. */
  partnerOf({ role, index }: PipelineBlock): PipelineBlock {
    return (role === 'prolog' ? this.epilogs : this.prologs)[this.plan.stages - 2 - index];
  }

  newBlock(role: PipelineBlock['role'], index: number, name = `${role}${index}`): PipelineBlock {
    return {
      label: this.names.fresh(name),
      role,
      index,
      arrivals: new Map(),
      computed: new Versions(),
      clones: [],
      windows: [],
    };
  }

  /** Fills a block with copies of the given stages of the body, in kernel order. */
  fill(block: PipelineBlock, stages: readonly number[], ageOf: (stage: number) => number): void {
    const window = stages.map((stage) => ({
      key: `${block.role}${block.index}-s${stage}`,
      stage,
      age: ageOf(stage),
    }));
    block.windows = [window];
    const copies: (StageCopy | undefined)[] = [];
    for (const copy of window) copies[copy.stage] = copy;
    const suffix =
      block.role === 'kernel' && this.replacesLoop ? undefined : `.${block.role[0]}${block.index}`;
    // An operand may be computed further down, so every copy has its name before any is given operands.
    const { names } = this;
    const { clones, computed } = block;
    const unbound: Value[][] = [];
    this.plan.body.forEach((origin) => {
      const copy = copies[origin.stage];
      if (!copy) return;
      const { instruction } = origin;
      const id = suffix ? names.fresh(instruction.id + suffix) : instruction.id;
      const operands = instruction.operands.slice();
      unbound.push(operands);
      clones.push({ origin, copy, instruction: copyWith(instruction, id, operands) });
      computed.set(origin, copy.age, { kind: 'local', type: instruction.type, id });
    });
    unbound.forEach((operands, index) => this.translate(operands, clones[index], block));
  }

  /** Points a clone's operands at the versions of its own iteration, as this block knows them. */
  bind(clone: Clone, block: PipelineBlock): void {
    const operands = clone.origin.instruction.operands.slice();
    this.translate(operands, clone, block);
    clone.instruction = copyWith(clone.instruction, clone.instruction.id, operands);
  }

  private translate(operands: Value[], { origin, copy: { age } }: Clone, block: PipelineBlock): void {
    const { producers } = origin;
    for (let at = 0; at < producers.length; at++) {
      const producer = producers[at];
      if (!producer) continue;
      const atHand = producer === 'phi' ? undefined : block.computed.get(producer, age);
      operands[at] = atHand ?? this.valueIn(block, operands[at], age);
    }
  }

  /** The version of `value` at the end of `block`. Poison stands for one that nobody has computed. */
  valueIn(block: PipelineBlock, value: Value, age: number): Value {
    const found =
      block.role === 'prolog'
        ? this.valueInIteration(value, block.index - age)
        : this.resolve(block, value, age);
    // A kernel phi's back edge may need further phis. They are finished in a queue, as chains can be long.
    for (let arrival; (arrival = this.unfinished.pop());) {
      const fromLastPass = this.resolve(this.kernel, arrival.value, arrival.age - 1);
      arrival.phi = { ...arrival.phi, operands: [arrival.phi.operands[0], fromLastPass] };
    }
    return found;
  }

  /** In the prologs the iteration is a plain number, so no phi is needed. */
  valueInIteration(value: Value, iteration: number): Value {
    let current = value;
    let at = iteration;
    while (current.kind === 'local') {
      const planned = this.plan.planned.get(current.id);
      if (planned)
        return this.prologs[at + planned.stage]?.computed.get(planned, planned.stage) ?? poison(value.type);
      const carried = this.plan.carried.get(current.id);
      if (!carried) break;
      if (at <= 0) return at === 0 ? carried.first : poison(value.type);
      current = carried.next;
      at--;
    }
    return current;
  }

  /** What a kernel phi holds in the first pass, after the prologs peeled so far. */
  firstPassInput({ value, age }: Pick<Arrival, 'value' | 'age'>): [Value, string] {
    return [
      this.valueInIteration(value, this.prologs.length - age),
      this.prologs.at(-1)?.label ?? this.plan.preheader,
    ];
  }

  /** Finds the versions that the kernel's branch and the code after the loop read. */
  connectKernel(): void {
    const { counter, branch, exit } = this.plan;
    const test = branch.operands.at(0);
    this.condition = test && !counter ? this.valueIn(this.kernel, test, 0) : test;
    for (const value of exit?.liveOuts ?? []) this.kernelOutputs.set(value.id, this.newestVersion(value)[0]);
  }

  /** The latest version of a value at the end of the blocks so far. After the last epilog it is the last iteration's. */
  newestVersion(value: Local): [Value, string] {
    const last = this.epilogs.at(-1) ?? this.kernel;
    const { value: source, age: distance } = this.throughPhis(value, 0, this.plan.stages + 1);
    const stage = (source.kind === 'local' && this.plan.planned.get(source.id)?.stage) || 0;
    return [this.valueIn(last, value, Math.max(0, stage - distance - this.epilogs.length)), last.label];
  }

  /**
   * A header phi is its `next` of one iteration earlier, unless this might be iteration 0, which has none.
   * `begun` is how many iterations are certain to exist.
   */
  throughPhis(wanted: Value, wantedAge: number, begun: number): { value: Value; age: number } {
    let value = wanted;
    let age = wantedAge;
    for (
      let carried;
      value.kind === 'local' && age < begun - 1 && (carried = this.plan.carried.get(value.id));
      age++
    )
      value = carried.next;
    return { value, age };
  }

  isOfLoop(value: Value): value is Local {
    return value.kind === 'local' && (this.plan.planned.has(value.id) || this.plan.carried.has(value.id));
  }

  /** What an epilog's phi gets on the edge of a short trip. */
  shortTripInput(epilog: PipelineBlock, { value, age }: Pick<Arrival, 'value' | 'age'>): [Value, string] {
    const prolog = this.partnerOf(epilog);
    return [this.valueInIteration(value, prolog.index - age), prolog.label];
  }

  private resolve(block: PipelineBlock, wanted: Value, wantedAge: number): Value {
    // The shortest trip that reaches this block has begun this many iterations.
    const begun = block.role === 'kernel' ? this.plan.stages : this.plan.stages - 1 - block.index;
    const { value, age } = this.throughPhis(wanted, wantedAge, begun);
    if (value.kind !== 'local') return value;
    const planned = this.plan.planned.get(value.id);
    const computed = planned && block.computed.get(planned, age);
    if (computed) return computed;
    if (!planned && !this.plan.carried.has(value.id)) return value;
    if (planned && block.role === 'kernel' && age < planned.stage) return poison(value.type);
    const key = versionKey(value.id, age);
    return local((block.arrivals.get(key) ?? this.addArrival(block, key, value, age)).phi);
  }

  private addArrival(block: PipelineBlock, key: string, value: Local, age: number): Arrival {
    const arrival = {
      value,
      age,
      phi: block.role === 'kernel' ? this.kernelPhi(value, age) : this.epilogPhi(block, value, age),
    };
    block.arrivals.set(key, arrival);
    if (block.role === 'kernel') this.unfinished.push(arrival);
    this.tally.added++;
    return arrival;
  }

  private kernelPhi(value: Local, age: number): Phi {
    const stage = this.plan.planned.get(value.id)?.stage;
    const id = stage === undefined ? value.id : this.names.fresh(`${value.id}.back${age - stage}`);
    return phi(id, value.type, [
      this.firstPassInput({ value, age }),
      [poison(value.type), this.kernel.label],
    ]);
  }

  private epilogPhi(block: PipelineBlock, value: Local, age: number): Phi {
    const before = this.epilogs[block.index - 1] ?? this.kernel;
    return phi(this.names.fresh(`${value.id}.in${block.index}`), value.type, [
      [this.resolve(before, value, age), before.label],
      ...(this.linked ? [this.shortTripInput(block, { value, age })] : []),
    ]);
  }
}
