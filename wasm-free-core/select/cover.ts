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
import type { OperationClass } from '../target/machine';
import type { PassContext } from '../transform/pass';
import { classAvailable, classWanted, declaredClass, renamedOperand } from './classes';
import { Dataflow } from './dataflow';
import { type Read, readsOf } from './latency';
import { type Match, Matcher } from './match';
import { intBits } from './widths';

export interface MachineOperation {
  /** The instruction that it is named after and that decides its class. Its id is the operation's. */
  readonly main: Instruction;
  /** In the order in which they run. */
  readonly instructions: readonly Instruction[];
  /** Absent for a free cast that found no operation to join. */
  readonly className?: string;
  readonly timing: OperationClass;
  /** The rule that gave it its class, if one did. */
  readonly match?: Match;
  /** By the id of a value, how it is read. */
  readonly reads: ReadonlyMap<string, readonly Read[]>;
}

/** By an instruction's id, how many of its optional matches to pass over. */
export type PassedOver = ReadonlyMap<string, number>;

const NO_COST: OperationClass = { latency: 0, uses: [[]] };

function classOf(
  { machine, module }: PassContext,
  main: Instruction,
  match: Match | undefined,
): { className: string; timing: OperationClass } {
  const wanted = declaredClass(main, module.metadata) ?? match?.rule.className ?? classWanted(main);
  const className = classAvailable(machine, wanted);
  const timing = className === undefined ? undefined : machine.classes.get(className);
  if (className !== undefined && timing) return { className, timing };
  const classes = wanted === 'alu' ? 'class "alu"' : `class "${wanted}", nor "alu" to stand in,`;
  throw new Declined(`${machine.name} has no ${classes} for its ${OPCODES[main.opcode].noun}`, main.span);
}

/** The extensions that nobody needs, because each reader takes the narrow value as it is: a 16 x 16 multiply. */
function unreadExtensions(matches: Iterable<Match>, flow: Dataflow): Set<string> {
  const narrowReads = new Map<Instruction, number>();
  for (const { bindings } of matches)
    for (const { value, bitsRead } of bindings) {
      const source = flow.sourceOf(value);
      if (bitsRead === undefined || (source?.opcode !== 'sext' && source?.opcode !== 'zext')) continue;
      if (intBits(source.operands[0]) === bitsRead || flow.extensions.free.has(source.id))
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
  const flow = new Dataflow(fn, loop, context.machine.registerBits);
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

  const unread = unreadExtensions(matches.values(), flow);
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
    const cost = isFree(main) ? { timing: NO_COST } : { match, ...classOf(context, main, match) };
    return { main, instructions: group, reads: readsOf(main, group, match, isFree), ...cost };
  });
}
