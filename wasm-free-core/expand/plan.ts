import { type HardwareCounter, counterClosing } from '../analysis/hardware-counter';
import { bodyOf, simpleLoopAt } from '../analysis/loops';
import type { TripCount } from '../analysis/trip-count';
import type { Span } from '../diagnostics';
import { buildCfg } from '../ir/cfg';
import { instructionsOf, sharedDefinitions, usersIn } from '../ir/edit';
import { type Instruction, type Phi, type Terminator, incomingValue } from '../ir/instructions';
import type { DataLayout } from '../ir/layout';
import { type Func, phisOf, terminatorOf } from '../ir/module';
import { type Local, type Value, local } from '../ir/values';
import type { BodyOperation } from '../registers/values';
import { type Schedule, rowOf, stageCount, stageOf } from '../schedule/problem';

/** A superblock with a schedule for it: all that an expander is given. Outside the loop, its values are used only in the
 * blocks that its exits lead to, and each exit has its own. */
export interface ScheduledBody {
  readonly fn: Func;
  readonly header: string;
  /** Each operation's id and the ids of its instructions, in the order of the schedule's placements. */
  readonly operations: readonly BodyOperation[];
  readonly schedule: Schedule;
  /** The trip count, where it is a constant. */
  readonly knownTrips?: number;
  /** A pragma promises at least this many trips. */
  readonly leastTrips?: number;
  /** The count as it could be read before selection, which may have rewritten the exit test. */
  readonly tripCount?: TripCount;
  /** The module's, where it is not the default. */
  readonly layout?: DataLayout;
  /** Whether it stands for a dependence graph, whose operations are opaque. */
  readonly isGraph?: boolean;
}

export interface PlannedInstruction {
  readonly instruction: Instruction;
  readonly op: string;
  /** Its operation's place in source order. */
  readonly position: number;
  readonly cycle: number;
  readonly stage: number;
  /** Its place among the instructions of its stage. */
  readonly slot: number;
  /** By operand, the instruction of the same iteration that makes it, or `phi` if it comes round the loop. */
  readonly producers: readonly (PlannedInstruction | 'phi' | undefined)[];
}

export interface Exit {
  readonly from: string;
  readonly landing: string;
  /** The values of the loop that are used after this exit. */
  readonly liveOuts: readonly Local[];
}

export interface SideExit extends Exit {
  readonly planned: PlannedInstruction;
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
  readonly latch: string;
  readonly labels: ReadonlySet<string>;
  readonly span?: Span;
  /** The exit that counts. Without one, the kernel runs until a side exit is taken, and there are no epilogs. */
  readonly exit?: Exit;
  /** In source order. */
  readonly sideExits: readonly SideExit[];
  /** In kernel order: by row; within a row the older iteration first, then source order. */
  readonly body: readonly PlannedInstruction[];
  readonly planned: ReadonlyMap<string, PlannedInstruction>;
  readonly carried: ReadonlyMap<string, Carried>;
  readonly counter?: HardwareCounter;
  readonly branch: Terminator;
  /** The operation that `branch` is, in a loop without a hardware counter. */
  readonly branchOp?: string;
}

const NO_PRODUCERS: PlannedInstruction['producers'] = [];

function kernelOrder(schedule: Schedule): number[] {
  const stages = stageCount(schedule);
  const ranks = schedule.placements.map((_, op) => rowOf(schedule, op) * stages - stageOf(schedule, op));
  return [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
}

export function planExpansion({ fn, header, operations, schedule }: ScheduledBody): Plan {
  const cfg = buildCfg(fn);
  const loop = simpleLoopAt(cfg, header);
  const [preheader, latch] = [loop.preheader.label, loop.latch.label];
  const instructions = bodyOf(loop);
  const definitions = sharedDefinitions(instructionsOf(fn));
  const counter = counterClosing(loop);
  const branch = terminatorOf(loop.latch);
  const body: { -readonly [Key in keyof PlannedInstruction]: PlannedInstruction[Key] }[] = [];
  const planned = new Map<string, PlannedInstruction>();
  const sizes: number[] = [];
  kernelOrder(schedule).forEach((position) => {
    const { id: op, instructions: ids } = operations[position];
    const { cycle } = schedule.placements[position];
    const stage = stageOf(schedule, position);
    for (let at = 0; at < ids.length; at++) {
      const instruction = definitions.get(ids[at]);
      if (!instruction || instruction === branch) continue;
      const slot = sizes[stage] ?? 0;
      sizes[stage] = slot + 1;
      const each = { instruction, op, position, cycle, stage, slot, producers: NO_PRODUCERS };
      body.push(each);
      planned.set(instruction.id, each);
    }
  });
  const phis = phisOf(loop.header).filter((phi) => !counter?.members.includes(phi));
  const carried = new Map(
    phis.map((phi) => [
      phi.id,
      { phi, first: incomingValue(phi, preheader), next: incomingValue(phi, latch) },
    ]),
  );
  const producerOf = (operand: Value): PlannedInstruction['producers'][number] =>
    operand.kind === 'local'
      ? (planned.get(operand.id) ?? (carried.has(operand.id) ? 'phi' : undefined))
      : undefined;
  body.forEach((each) => (each.producers = each.instruction.operands.map(producerOf)));
  const exits = loop.exits.map(({ from, to }) => {
    const users = usersIn(cfg.block(to).instructions);
    const liveOuts = users.size > 0 ? instructions.filter(({ id }) => users.has(id)).map(local) : [];
    return { from: from.label, landing: to, liveOuts, planned: planned.get(terminatorOf(from).id) };
  });
  return {
    stages: stageCount(schedule),
    preheader,
    latch,
    labels: loop.labels,
    span: loop.header.span,
    exit: exits.find(({ from }) => from === latch),
    sideExits: exits.flatMap(({ planned, ...exit }) => (planned ? [{ ...exit, planned }] : [])),
    body,
    planned,
    carried,
    counter,
    branch,
    branchOp: counter
      ? undefined
      : operations.findLast((operation) => operation.instructions.includes(branch.id))?.id,
  };
}
