/** Covers the loop body with machine operations: groups of IR instructions that the target issues as one. */
import { type SimpleLoop, bodyOf } from '../analysis/loops';
import { Declined } from '../diagnostics';
import { instructionsOf, usersIn } from '../ir/edit';
import { type Instruction, isPhi } from '../ir/instructions';
import type { Func } from '../ir/module';
import { OPCODES } from '../ir/opcodes';
import type { Machine, OperationClass } from '../target/machine';
import { classAvailable, classWanted, isRenaming, renamedOperand } from './classes';
import { freeExtensions } from './extensions';

export interface MachineOperation {
  /** The instruction that it is named after and that decides its class. Its id is the operation's. */
  readonly main: Instruction;
  /** In the order in which they run. */
  readonly instructions: readonly Instruction[];
  /** Absent for a free cast that found no operation to join. */
  readonly className?: string;
  readonly timing: OperationClass;
}

const NO_COST: OperationClass = { latency: 0, uses: [[]] };

function timed(machine: Machine, main: Instruction, instructions: readonly Instruction[]): MachineOperation {
  const wanted = classWanted(main);
  const className = classAvailable(machine, wanted);
  const timing = className === undefined ? undefined : machine.classes.get(className);
  if (timing) return { main, instructions, className, timing };
  const classes = wanted === 'alu' ? 'class "alu"' : `class "${wanted}", nor "alu" to stand in,`;
  throw new Declined(`${machine.name} has no ${classes} for its ${OPCODES[main.opcode].noun}`, main.span);
}

/** `absorbedBy` names the address arithmetic that accesses do themselves; `costless` is the hardware's loop end. */
export function coverBody(
  fn: Func,
  loop: SimpleLoop,
  machine: Machine,
  absorbedBy: ReadonlyMap<string, string>,
  costless: ReadonlySet<string>,
): MachineOperation[] {
  const instructions = bodyOf(loop).filter((each) => !isPhi(each) && !costless.has(each.id));
  const byId = new Map(instructions.map((each) => [each.id, each]));
  const users = usersIn(instructionsOf(fn));
  const hostOf = new Map(absorbedBy);
  const extensions = freeExtensions(loop);
  const isFree = (instruction: Instruction): boolean =>
    isRenaming(instruction) || extensions.has(instruction.id);
  for (const instruction of instructions.filter(isFree)) {
    const source = renamedOperand(instruction);
    if (source.kind === 'local' && byId.has(source.id)) hostOf.set(instruction.id, source.id);
  }
  // A free cast of a phi has no producer to join, so it joins its reader if it has only one.
  for (const instruction of instructions) {
    const [user, ...others] = users.get(instruction.id) ?? [];
    const isAlone = isFree(instruction) && !hostOf.has(instruction.id) && others.length === 0;
    if (isAlone && user && byId.has(user.id) && !isFree(user)) hostOf.set(instruction.id, user.id);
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
    const group = groups.get(main.id) ?? [];
    return isFree(main) ? { main, instructions: group, timing: NO_COST } : timed(machine, main, group);
  });
}
