/**
 * Covers the loop body with machine operations: groups of IR instructions that the target issues as one.
 *
 * This is maximal munch. Going backwards, each instruction takes the first rule that matches, and with it the
 * instructions inside the pattern. A group keeps its instructions as they are, so covering never changes a result.
 */
import { type SimpleLoop, bodyOf } from '../analysis/loops';
import { Declined } from '../diagnostics';
import { type Instruction, isPhi } from '../ir/instructions';
import type { Func } from '../ir/module';
import { OPCODES } from '../ir/opcodes';
import { LIMITS } from '../limits';
import type { OperationClass } from '../target/machine';
import type { PassContext } from '../transform/pass';
import {
  classAvailable,
  classWanted,
  declaredClass,
  vectorClassAvailable,
  vectorClassWanted,
} from './classes';
import { renamedOperand } from '../ir/renaming';
import { Dataflow } from './dataflow';
import { type Read, readsOf } from './latency';
import { type Match, Matcher } from './match';
import { type Repeats, delayOf, lanesOf, registersOf, repeated } from './repeats';
import { isVector } from '../ir/vectors';
import { intBits, laneBits } from './widths';

export interface MachineOperation {
  /** The instruction that it is named after and that decides its class. Its id is the operation's. */
  readonly main: Instruction;
  /** In the order in which they run. */
  readonly instructions: readonly Instruction[];
  /** Absent for a free cast that found no operation to join. */
  readonly className?: string;
  readonly timing: OperationClass;
  /** Present where it stands for several instructions of its class. `timing` is that of them all. */
  readonly repeats?: Repeats;
  /** The rule that gave it its class, if one did. */
  readonly match?: Match;
  /** The ids of those of its instructions that only rename what a register holds. */
  readonly free: readonly string[];
  /** By the id of a value, how it is read. */
  readonly reads: ReadonlyMap<string, readonly Read[]>;
}

/** By an instruction's id, how many of its optional matches to pass over. */
export type PassedOver = ReadonlyMap<string, number>;

const NO_COST: OperationClass = { latency: 0, uses: [[]] };

type Cost = Required<Pick<MachineOperation, 'className' | 'timing'>> & Pick<MachineOperation, 'repeats'>;

function classOf({ machine }: PassContext, main: Instruction, wanted: string): Cost {
  const className = classAvailable(machine, wanted);
  const timing = className === undefined ? undefined : machine.classes.get(className);
  if (className !== undefined && timing) return { className, timing };
  const classes = wanted === 'alu' ? 'class "alu"' : `class "${wanted}", nor "alu" to stand in,`;
  throw new Declined(`${machine.name} has no ${classes} for its ${OPCODES[main.opcode].noun}`, main.span);
}

function costOf(
  context: PassContext,
  main: Instruction,
  match: Match | undefined,
  flow: Dataflow,
  unread: ReadonlySet<string>,
): Cost {
  const declared = declaredClass(main, context.module.metadata);
  if (declared !== undefined || !(match?.covered ?? [main]).some((each) => flow.isVector(each)))
    return classOf(context, main, declared ?? match?.rule.className ?? classWanted(main));
  const { wanted, perLane } = match
    ? { wanted: match.rule.className, perLane: match.rule.perLane }
    : vectorClassAvailable(context.machine, vectorClassWanted(main));
  const cost = classOf(context, main, wanted);
  const count = perLane ? lanesOf(match?.covered ?? [main]) : registersOf(main, match, flow, unread);
  if (count === 1 || delayOf(cost.timing, count) === 0) return cost;
  if (cost.timing.latency + delayOf(cost.timing, count + 1) > LIMITS.cycles)
    throw new Declined(
      `its ${OPCODES[main.opcode].noun} takes ${count} instructions, and more than the limit of ${LIMITS.cycles} cycles`,
      main.span,
      'limit',
    );
  return {
    ...cost,
    timing: repeated(cost.timing, count),
    repeats: { count, per: perLane ? 'lane' : 'register' },
  };
}

/**
 * The extensions and splats that nobody needs, because each reader takes the narrow value or the scalar as it is: a
 * 16 x 16 multiply, or a vector times a scalar.
 */
function unreadWidenings(matches: Iterable<Match>, flow: Dataflow): Set<string> {
  const extendsFrom = (source: Instruction, bits: number): boolean =>
    (source.opcode === 'sext' || source.opcode === 'zext') &&
    (isVector(source)
      ? laneBits(source.operands[0]) === bits || flow.isFree(source)
      : intBits(source.operands[0]) === bits || flow.extensions.free.has(source.id));
  const narrowReads = new Map<Instruction, number>();
  for (const { bindings } of matches)
    for (const { value, bitsRead, asScalar } of bindings) {
      const source = flow.sourceOf(value);
      if (source && (asScalar || (bitsRead !== undefined && extendsFrom(source, bitsRead))))
        narrowReads.set(source, (narrowReads.get(source) ?? 0) + 1);
    }
  return new Set(
    [...narrowReads].flatMap(([source, count]) => (count === flow.usersOf(source).length ? source.id : [])),
  );
}

/** `absorbedBy` names the address arithmetic that accesses do themselves; `costless` is the hardware's loop end. */
export function coverBody(
  fn: Func,
  loop: SimpleLoop,
  context: PassContext,
  absorbedBy: ReadonlyMap<string, string>,
  costless: ReadonlySet<string>,
  passedOver: PassedOver,
): MachineOperation[] {
  const instructions = bodyOf(loop).filter((each) => !isPhi(each) && !costless.has(each.id));
  const ids = new Set(instructions.map(({ id }) => id));
  const flow = new Dataflow(fn, loop, context.machine);
  const hostOf = new Map(absorbedBy);

  const matcher = new Matcher(context.machine.rules, flow, ({ id }) => hostOf.has(id) || !ids.has(id));
  const matches = new Map<string, Match>();
  for (const root of instructions.toReversed()) {
    if (hostOf.has(root.id) || flow.isFree(root)) continue;
    const match = matcher.matchesAt(root).at(passedOver.get(root.id) ?? 0);
    if (!match) continue;
    matches.set(root.id, match);
    for (const { id } of match.covered.slice(1)) hostOf.set(id, root.id);
  }

  const unread = unreadWidenings(matches.values(), flow);
  const isFree = (instruction: Instruction): boolean =>
    flow.isFree(instruction) || unread.has(instruction.id);
  for (const instruction of instructions.filter(isFree)) {
    const source = renamedOperand(instruction);
    const [user, ...others] = flow.usersOf(instruction);
    if (source.kind === 'local' && ids.has(source.id)) hostOf.set(instruction.id, source.id);
    // A free cast of a phi has no producer to join, so it joins its reader if it has only one.
    else if (user && others.length === 0 && ids.has(user.id) && !isFree(user))
      hostOf.set(instruction.id, user.id);
  }

  const mainOf = (id: string): string => {
    let main = id;
    for (let host = hostOf.get(main); host !== undefined; host = hostOf.get(main)) main = host;
    return main;
  };
  const mains = instructions.filter(({ id }) => !hostOf.has(id));
  const groups = new Map(mains.map(({ id }) => [id, [] as Instruction[]]));
  for (const instruction of instructions) groups.get(mainOf(instruction.id))?.push(instruction);
  return mains.map((main) => {
    const [group, match] = [groups.get(main.id) ?? [], matches.get(main.id)];
    const cost = isFree(main)
      ? { timing: NO_COST }
      : { match, ...costOf(context, main, match, flow, unread) };
    const free = group.filter(isFree).map(({ id }) => id);
    return { main, instructions: group, free, reads: readsOf(main, group, match, isFree), ...cost };
  });
}
