import type { Instruction } from '../ir/instructions';
import type { DataLayout } from '../ir/layout';
import type { Module } from '../ir/module';
import type { Type } from '../ir/types';
import { AddressSpace } from './address-space';
import { type Datum, Halt } from './data';
import { type Contents, Memory } from './memory';

/** All that a function cannot work out for itself. It gives both runs of a pair the same answers. */
export interface World extends Contents {
  /** What unknown code returns. `name` tells this call from every call that may return something else. */
  answer(name: string, call: Instruction, type: Type): Datum;
  /** The address of a stack slot. One that is `shared` with other code is ordinary memory. */
  stackSlot(name: string, shared: boolean): number;
}

export interface ExternalCall {
  readonly callee: string;
  readonly instruction: string;
  readonly operands: readonly Datum[];
}

/** The state of the run in progress, which compiled code shares. */
export class Runtime {
  readonly layout: DataLayout;
  readonly space: AddressSpace;
  readonly memory: Memory;
  stepsLeft = 0;
  depth = 0;
  /** The implicit counter of a hardware loop. */
  counter: Datum = null;
  /** The calls to unknown code with effects, in order. */
  calls: ExternalCall[] = [];
  /** How often each stack slot has been made. */
  allocations = new Map<string, number>();
  /** Whether poison was frozen, so that another run might rightly go on with another value. */
  arbitrary = false;
  /** The instruction that halted the run. */
  culprit?: string;
  private current?: World;

  constructor(readonly module: Module) {
    this.layout = module.layout;
    this.space = new AddressSpace(module);
    this.memory = new Memory(this.space);
  }

  get world(): World {
    if (!this.current) throw new Error('no run has begun');
    return this.current;
  }

  /** Prepares for the first run of a pair. */
  begin(world: World, budget: number): void {
    this.current = world;
    this.memory.begin(world);
    this.reset(budget);
  }

  /** Prepares for the second. */
  replay(budget: number): void {
    this.memory.replay();
    this.reset(budget);
  }

  private reset(budget: number): void {
    this.stepsLeft = budget;
    this.depth = 0;
    this.counter = null;
    this.calls = [];
    this.allocations = new Map();
    this.arbitrary = false;
    this.culprit = undefined;
  }

  spend(steps: number): void {
    if (steps > this.stepsLeft) throw new Halt('endless', 'does not end');
    this.stepsLeft -= steps;
  }
}
