import { type HardwareCounter, hardwareCounterOf } from '../analysis/hardware-counter';
import { simpleLoopAt } from '../analysis/loops';
import { buildCfg } from '../ir/cfg';
import { definitionsIn } from '../ir/edit';
import {
  type Instruction,
  type Phi,
  type Terminator,
  incomingValue,
  isPhi,
  isTerminator,
} from '../ir/instructions';
import { type Func, terminatorOf } from '../ir/module';
import { type Local, type Value, local } from '../ir/values';
import { type Schedule, rowOf, stageCount, stageOf } from '../schedule/problem';

/** A loop of one block, with a schedule for it. This is all that an expander is given. */
export interface ScheduledBody {
  readonly fn: Func;
  readonly header: string;
  /** Each operation's id and the ids of its instructions, in the order of the schedule's placements. */
  readonly operations: readonly { readonly id: string; readonly instructions: readonly string[] }[];
  readonly schedule: Schedule;
  /** The trip count, where it is a constant. */
  readonly knownTrips?: number;
}

export interface PlannedInstruction {
  readonly instruction: Instruction;
  readonly op: string;
  readonly stage: number;
}

/** A header phi: `first` in iteration 0, and afterwards what `next` was in the iteration before. */
export interface Carried {
  readonly phi: Phi;
  readonly first: Value;
  readonly next: Value;
}

/** The loop as it was before expansion, arranged for look-up. */
export interface Plan {
  readonly stages: number;
  readonly preheader: string;
  readonly exit: string;
  /** In kernel order: by row; within a row the older iteration first, then source order. */
  readonly body: readonly PlannedInstruction[];
  readonly planned: ReadonlyMap<string, PlannedInstruction>;
  readonly carried: ReadonlyMap<string, Carried>;
  readonly counter?: HardwareCounter;
  readonly branch: Terminator;
  /** The operation that `branch` is, in a loop without a hardware counter. */
  readonly branchOp?: string;
  /** The values of the loop that are used after it. */
  readonly liveOuts: readonly Local[];
}

export function planExpansion({ fn, header, operations, schedule }: ScheduledBody): Plan {
  const loop = simpleLoopAt(buildCfg(fn), header);
  const definitions = definitionsIn(loop.header.instructions);
  const counter = hardwareCounterOf(loop.preheader, loop.header);
  const branch = terminatorOf(loop.header);
  const body = operations
    .map((operation, index) => ({ operation, row: rowOf(schedule, index), stage: stageOf(schedule, index) }))
    .sort((a, b) => a.row - b.row || b.stage - a.stage)
    .flatMap(({ operation, stage }) =>
      operation.instructions.flatMap((id) => {
        const instruction = definitions.get(id);
        return instruction && !isTerminator(instruction) ? [{ instruction, op: operation.id, stage }] : [];
      }),
    );
  const phis = loop.header.instructions.filter(isPhi).filter((phi) => !counter?.members.includes(phi));
  const usedAfter = new Set(
    fn.blocks
      .filter((block) => block !== loop.header)
      .flatMap((block) => block.instructions.flatMap(({ operands }) => operands))
      .map((operand) => operand.kind === 'local' && operand.id),
  );
  return {
    stages: stageCount(schedule),
    preheader: loop.preheader.label,
    exit: loop.exits[0].to,
    body,
    planned: new Map(body.map((each) => [each.instruction.id, each])),
    carried: new Map(
      phis.map((phi) => [
        phi.id,
        { phi, first: incomingValue(phi, loop.preheader.label), next: incomingValue(phi, header) },
      ]),
    ),
    counter,
    branch,
    branchOp: operations.find(({ instructions }) => instructions.includes(branch.id))?.id,
    liveOuts: loop.header.instructions.filter(({ id }) => usedAfter.has(id)).map(local),
  };
}
