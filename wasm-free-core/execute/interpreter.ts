// Runs a function. It is compiled once: each value gets a slot in a frame, constants included, and each
// instruction becomes a closure over its slots. Phis are parallel copies on the edges between blocks.
import { type Instruction, type Terminator, isPhi, isTerminator } from '../ir/instructions';
import { intrinsicOf, isHint } from '../ir/intrinsics';
import { type Block, type Func, phisOf, terminatorOf } from '../ir/module';
import type { Type } from '../ir/types';
import type { Value } from '../ir/values';
import { LIMITS } from '../limits';
import { reader, writer } from './accesses';
import { externalCall } from './calls';
import { type Datum, type Frame, Halt, type Operation, type Step, elementAt, elementTypes } from './data';
import { type Definition, Flow } from './flow';
import { operationOf } from './operations';
import type { Runtime } from './runtime';

/** Ways to watch a function and to interfere with it. Each is asked once, as its subject is compiled. */
export interface Hooks {
  /** What to call with the operands and the result whenever this instruction has run. */
  watch?(instruction: Instruction): ((a: Datum, b: Datum, result: Datum) => void) | undefined;
  /** What to call whenever this edge has been taken. If it returns true, the run stops there. */
  edge?(from: string, to: string): (() => boolean) | undefined;
  /** What chooses this block's successor, in place of its terminator. */
  overrule?(label: string): (() => string) | undefined;
}

interface CompiledBlock {
  readonly instructions: readonly Instruction[];
  readonly steps: readonly Step[];
  readonly cost: number;
  /** The next block, with its phis set. Absent when the run is over. */
  readonly leave: (frame: Frame) => CompiledBlock | undefined;
}

type Edge = CompiledBlock['leave'];

const RESULT = 0;
const POISON = 1;

const lanesOf = (type?: Type): number => (type?.kind === 'vector' ? type.lanes : 1);

/** The steps that it takes to run each of these once: one for each lane. */
export const costOf = (instructions: readonly Instruction[]): number =>
  instructions.reduce(
    (sum, each) =>
      sum + (isHint(each) ? 0 : Math.max(lanesOf(each.type), lanesOf(each.operands.at(0)?.type))),
    0,
  );

export class Program {
  private readonly slots = new Map<string, number>();
  private readonly constants: Frame = [null, null];
  private readonly blocks: Map<string, Block>;
  private readonly compiled = new Map<string, CompiledBlock>();
  private frame: Frame = [];
  private shared?: Set<Definition>;
  /** Whether a hook stopped the last run. */
  stopped = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly fn: Func,
    private readonly hooks: Hooks = {},
    private readonly callees = new Map<string, Program>(),
  ) {
    this.blocks = new Map(fn.blocks.map((block) => [block.label, block]));
    for (const { id } of [...fn.parameters, ...fn.blocks.flatMap((block) => block.instructions)])
      this.slots.set(id, this.constants.push(null) - 1);
  }

  /** Throws a `Halt` if the function misbehaves or runs out of steps. */
  run(operands: readonly Datum[]): Datum {
    const { runtime } = this;
    if (++runtime.depth > LIMITS.nesting) throw new Halt('endless', 'recurses too deeply');
    const frame = (this.frame = this.constants.slice());
    this.fn.parameters.forEach((_, index) => (frame[POISON + 1 + index] = operands[index] ?? null));
    this.stopped = false;
    let block: CompiledBlock | undefined = this.block(this.fn.blocks[0].label);
    let position = 0;
    try {
      for (; block; block = block.leave(frame)) {
        const { steps } = block;
        position = steps.length;
        runtime.spend(block.cost);
        // A block is compiled when first reached, which may add constants.
        while (frame.length < this.constants.length) frame.push(this.constants[frame.length]);
        for (position = 0; position < steps.length; position++) steps[position](frame);
      }
    } catch (error) {
      runtime.culprit = block?.instructions[position].id;
      throw error;
    }
    runtime.depth--;
    return frame[RESULT];
  }

  /** What a value held when the last run ended; poison if it was never computed. */
  valueOf(value: Value): Datum {
    return value.kind === 'local' ? this.frame[this.slot(value)] : this.runtime.space.evaluate(value);
  }

  private slot(value: Value): number {
    if (value.kind === 'local') return this.slots.get(value.id) ?? POISON;
    return this.constants.push(this.runtime.space.evaluate(value)) - 1;
  }

  private block(label: string): CompiledBlock {
    const known = this.compiled.get(label);
    if (known) return known;
    const block = this.blocks.get(label);
    if (!block) throw new Error(`@${this.fn.name} has no block %${label}`);
    const runs = (each: Instruction): boolean => !isHint(each) || intrinsicOf(each) === 'assume';
    const body = block.instructions.filter((each) => !isPhi(each) && !isTerminator(each) && runs(each));
    const compiled = {
      instructions: [...body, terminatorOf(block)],
      cost: costOf(block.instructions),
      steps: body.map((instruction) => this.step(instruction)),
      leave: this.leave(label, terminatorOf(block)),
    };
    this.compiled.set(label, compiled);
    return compiled;
  }

  private edge(from: string, to: string): Edge {
    const target = this.blocks.get(to);
    const phis = target ? phisOf(target) : [];
    const targets = phis.map(({ id }) => this.slots.get(id) ?? POISON);
    const incoming = phis.map(({ operands, sources }): Value | undefined => operands[sources.indexOf(from)]);
    const sources = incoming.map((value) => (value ? this.slot(value) : POISON));
    const carried: Datum[] = sources.map(() => null);
    const taken = this.hooks.edge?.(from, to);
    let next: CompiledBlock | undefined;
    return (frame) => {
      for (let index = 0; index < sources.length; index++) carried[index] = frame[sources[index]];
      for (let index = 0; index < sources.length; index++) frame[targets[index]] = carried[index];
      if (!taken?.()) return (next ??= this.block(to));
      this.stopped = true;
      return undefined;
    };
  }

  private leave(label: string, terminator: Terminator): Edge {
    const { opcode, operands, targets } = terminator;
    const choose = this.hooks.overrule?.(label);
    if (choose) {
      const edges = new Map(targets.map((target) => [target, this.edge(label, target)]));
      return (frame) => {
        const target = choose();
        return (edges.get(target) ?? this.edge(label, target))(frame);
      };
    }
    const first = operands.length > 0 ? this.slot(operands[0]) : POISON;
    if (opcode === 'ret')
      return (frame) => {
        frame[RESULT] = frame[first];
        return undefined;
      };
    if (opcode === 'unreachable')
      return () => {
        throw new Halt('uses-poison', 'reaches `unreachable`');
      };
    const edges = targets.map((target) => this.edge(label, target));
    if (operands.length === 0) return edges[0];
    // A conditional branch is a switch whose one case is false.
    const cases = opcode === 'br' ? [0] : operands.slice(1).map((value) => this.valueOf(value));
    const watch = opcode === 'switch' ? this.hooks.watch?.(terminator) : undefined;
    return (frame) => {
      const value = frame[first];
      if (value === null) throw new Halt('uses-poison', 'branches on poison');
      watch?.(value, cases, null);
      return edges[cases.indexOf(value) + 1](frame);
    };
  }

  private step(instruction: Instruction): Step {
    const operation = this.operation(instruction);
    const result = this.slots.get(instruction.id) ?? POISON;
    const slots = instruction.operands.map((operand) => this.slot(operand));
    const [a = POISON, b = POISON, c = POISON] = slots;
    const watch = this.hooks.watch?.(instruction);
    if (watch) return (frame) => watch(frame[a], frame[b], (frame[result] = operation(frame[a], frame[b])));
    switch (slots.length) {
      case 1:
        return (frame) => void (frame[result] = operation(frame[a]));
      case 2:
        return (frame) => void (frame[result] = operation(frame[a], frame[b]));
      case 3:
        return (frame) => void (frame[result] = operation(frame[a], frame[b], frame[c]));
      default:
        return (frame) => void (frame[result] = operation(...slots.map((slot) => frame[slot])));
    }
  }

  /** What an instruction that is neither a phi nor a terminator does. */
  operation(instruction: Instruction): Operation {
    const { runtime } = this;
    switch (instruction.opcode) {
      case 'load':
        return reader(runtime, instruction, instruction.type);
      case 'store':
        return writer(runtime, instruction, instruction.operands[0].type);
      case 'freeze':
        return (value) => this.freeze(value, instruction.type);
      case 'alloca': {
        const name = `${this.fn.name}/${instruction.id}`;
        const shared = (this.shared ??= new Flow(this.fn).shared()).has(instruction);
        return () => {
          const made = runtime.allocations.get(name) ?? 0;
          runtime.allocations.set(name, made + 1);
          return runtime.world.stackSlot(made === 0 ? name : `${name}/${made}`, shared);
        };
      }
      case 'call': {
        const fn = runtime.module.functions.find(({ name }) => name === instruction.callee);
        if (!fn) return externalCall(runtime, instruction);
        const callee = this.callees.get(fn.name) ?? new Program(runtime, fn, {}, this.callees);
        this.callees.set(fn.name, callee);
        return (...operands) => callee.run(operands);
      }
      default:
        return operationOf(runtime.layout, instruction);
    }
  }

  private freeze(value: Datum, type: Type): Datum {
    const elements = elementTypes(type);
    if (elements) return elements.map((element, index) => this.freeze(elementAt(value, index), element));
    this.runtime.arbitrary ||= value === null;
    return value ?? 0;
  }
}
