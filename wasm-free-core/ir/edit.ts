/** Small edits and look-ups that many passes share. */
import { type Instruction, isPhi, isTerminator } from './instructions';
import { type Block, type Func, terminatorOf } from './module';
import type { Value } from './values';

export const instructionsOf = (fn: Func): Instruction[] => fn.blocks.flatMap((block) => block.instructions);

export const definitionsIn = (instructions: readonly Instruction[]): Map<string, Instruction> =>
  new Map(instructions.map((instruction) => [instruction.id, instruction]));

/** For each id, the instructions that read it, once for each operand. */
export function usersIn(instructions: readonly Instruction[]): Map<string, Instruction[]> {
  const users = new Map<string, Instruction[]>();
  for (const instruction of instructions)
    for (const operand of instruction.operands) {
      if (operand.kind !== 'local') continue;
      const known = users.get(operand.id);
      if (known) known.push(instruction);
      else users.set(operand.id, [instruction]);
    }
  return users;
}

/** The same object if no operand changes. */
export function mapOperands<I extends Instruction>(instruction: I, map: (operand: Value) => Value): I {
  const operands = instruction.operands.map(map);
  return operands.every((operand, index) => operand === instruction.operands[index])
    ? instruction
    : { ...instruction, operands };
}

export const substitute = <I extends Instruction>(
  instruction: I,
  replacements: ReadonlyMap<string, Value>,
): I =>
  mapOperands(
    instruction,
    (operand) => (operand.kind === 'local' && replacements.get(operand.id)) || operand,
  );

export function replaceUses(blocks: readonly Block[], replacements: ReadonlyMap<string, Value>): void {
  if (replacements.size === 0) return;
  for (const block of blocks)
    block.instructions = block.instructions.map((each) => substitute(each, replacements));
}

export function setTerminator(block: Block, terminator: Instruction): void {
  block.instructions[block.instructions.length - 1] = terminator;
}

/** Sends the block's edges to `from` to `to` instead. Phis are the caller's to mend. */
export function retarget(block: Block, from: string, to: string): void {
  const terminator = terminatorOf(block);
  setTerminator(block, {
    ...terminator,
    targets: terminator.targets.map((label) => (label === from ? to : label)),
  });
}

/** Tells the block's phis that what came from `from` now comes from `to`. */
export function renameSource(block: Block, from: string, to: string): void {
  block.instructions = block.instructions.map((each) =>
    isPhi(each) ? { ...each, sources: each.sources.map((label) => (label === from ? to : label)) } : each,
  );
}

/** Whether the instruction matters even if nobody reads its result. */
export function hasSideEffects(instruction: Instruction): boolean {
  if (instruction.opcode === 'call') return instruction.effects === 'any';
  if (instruction.opcode === 'load')
    return instruction.atomic !== undefined || instruction.flags.includes('volatile');
  return instruction.opcode === 'store' || isTerminator(instruction);
}

/** Removes what no side effect depends on, cycles of phis included. Returns how many instructions went. */
export function removeDeadCode(fn: Func): number {
  const all = instructionsOf(fn);
  const definitions = definitionsIn(all);
  const live = new Set(all.filter(hasSideEffects));
  for (const instruction of live)
    for (const operand of instruction.operands) {
      const definition = operand.kind === 'local' && definitions.get(operand.id);
      if (definition) live.add(definition);
    }
  for (const block of fn.blocks) block.instructions = block.instructions.filter((each) => live.has(each));
  return all.length - live.size;
}
