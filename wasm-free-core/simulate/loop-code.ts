/** A scheduled loop, arranged for the processor to look up. */
import type { Datum, Operation } from '../execute/data';
import type { Describe } from '../expand/listing';
import { type Exit, type ScheduledBody, planExpansion } from '../expand/plan';
import { definitionsIn, instructionsOf } from '../ir/edit';
import type { Instruction } from '../ir/instructions';
import { isHint } from '../ir/intrinsics';
import type { Module } from '../ir/module';
import type { Constant } from '../ir/values';
import { type LoopValues, valuesOf } from '../registers/values';
import type { ScheduledLoop } from '../results';
import type { Machine } from '../target/machine';
import { Latencies } from './hazards';
import { Original } from './original';

export interface Subject {
  readonly body: ScheduledBody;
  readonly module: Module;
  readonly machine: Machine;
  readonly describe: Describe;
}

export class LoopCode {
  readonly original: Original;
  readonly values: LoopValues;
  readonly latencies: Latencies;
  /** By operation, its instructions other than free casts, which their readers apply. */
  readonly working: readonly (readonly Instruction[])[];
  /** Whether a load may run ahead of a side exit. */
  readonly speculates: boolean;
  private readonly casts: ReadonlyMap<string, Instruction>;
  private readonly operations = new Map<Instruction, Operation>();
  private readonly names: string[] = [];

  constructor(
    readonly loop: ScheduledLoop,
    readonly subject: Subject,
  ) {
    const { body, module, machine } = subject;
    this.original = new Original(module, body, planExpansion(body));
    this.values = valuesOf(body, machine);
    this.latencies = new Latencies(loop.problem);
    this.speculates = machine.nonFaultingLoads && loop.sideExits.length > 0;
    const definitions = definitionsIn([...instructionsOf(body.fn)]);
    const defined = (ids: readonly string[]): Instruction[] => ids.flatMap((id) => definitions.get(id) ?? []);
    this.casts = definitionsIn(body.operations.flatMap(({ free = [] }) => defined(free)));
    this.working = body.operations.map(({ instructions }) =>
      defined(instructions).filter((each) => !this.casts.has(each.id) && !isHint(each)),
    );
  }

  freeCast(id: string): Instruction | undefined {
    return this.casts.get(id);
  }

  constant(constant: Constant): Datum {
    return this.original.runtime.space.evaluate(constant);
  }

  operationOf(instruction: Instruction): Operation {
    const operation = this.operations.get(instruction) ?? this.original.program.operation(instruction);
    this.operations.set(instruction, operation);
    return operation;
  }

  exitAt(op: number): Exit | undefined {
    return this.original.plan.sideExits.find(({ planned }) => planned.position === op);
  }

  valueName(value: number): string {
    return (this.names[value] ??= this.subject.describe(this.values.values[value].local).replace(/,$/, ''));
  }

  /** For a sentence. */
  nameOf(value: number, iteration: number): string {
    const isInvariant = this.values.values[value].kind === 'invariant';
    return `"${this.valueName(value)}"${isInvariant ? '' : ` of iteration ${iteration}`}`;
  }
}
