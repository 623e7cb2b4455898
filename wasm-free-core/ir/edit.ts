/** Small edits and look-ups that many passes share. */
import { grown } from '../short-list';
import { accessOf } from './access';
import { copyWith } from './copy';
import { type Instruction, type Phi, isPhi, isTerminator } from './instructions';
import { intrinsicOf, isCounterCall } from './intrinsics';
import { type Block, type Func, terminatorOf } from './module';
import { OPCODES } from './opcodes';
import type { Value } from './values';

const MAX_ARGUMENTS = 1000;

/** Of a function or a loop, block after block. */
export function instructionsOf({ blocks }: { readonly blocks: readonly Block[] }): Instruction[] {
  // Many passes start here, and `concat` copies a block at once where `flatMap` visits each instruction.
  if (blocks.length > MAX_ARGUMENTS) return blocks.flatMap((block) => block.instructions);
  return ([] as Instruction[]).concat(...blocks.map((block) => block.instructions));
}

export function definitionsIn(instructions: readonly Instruction[]): Map<string, Instruction> {
  const definitions = new Map<string, Instruction>();
  instructions.forEach((instruction) => definitions.set(instruction.id, instruction));
  return definitions;
}

export function areSame(a: readonly Instruction[], b: readonly Instruction[]): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length && at === b.length;
}

/** By a function's last instruction. Passes in a row often look at the same instructions. */
const lastDefinitions = new WeakMap<
  Instruction,
  { instructions: readonly Instruction[]; byId: ReadonlyMap<string, Instruction> }
>();

/** As `definitionsIn`, for a caller that changes neither the list nor the answer. */
export function sharedDefinitions(instructions: readonly Instruction[]): ReadonlyMap<string, Instruction> {
  const last = instructions[instructions.length - 1];
  const known = lastDefinitions.get(last);
  if (known && areSame(known.instructions, instructions)) return known.byId;
  const byId = definitionsIn(instructions);
  if (last) lastDefinitions.set(last, { instructions, byId });
  return byId;
}

/** For each id, the instructions that read it, once for each operand. */
export function usersIn(instructions: readonly Instruction[]): Map<string, Instruction[]> {
  const users = new Map<string, Instruction[]>();
  instructions.forEach((instruction) => {
    const { operands } = instruction;
    for (let at = 0; at < operands.length; at++) {
      const operand = operands[at];
      if (operand.kind === 'local') users.set(operand.id, grown(users.get(operand.id), instruction));
    }
  });
  return users;
}

/** The same object if no operand changes. */
export function mapOperands<I extends Instruction>(instruction: I, map: (operand: Value) => Value): I {
  const { operands } = instruction;
  let changed: Value[] | undefined;
  for (let index = 0; index < operands.length; index++) {
    const operand = map(operands[index]);
    if (operand !== operands[index]) (changed ??= operands.slice())[index] = operand;
  }
  return changed ? copyWith(instruction, instruction.id, changed) : instruction;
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
  switch (instruction.opcode) {
    case 'store':
      return true;
    case 'load':
      return isOrdered(instruction);
    case 'call':
      return instruction.effects === 'any';
    default:
      return isTerminator(instruction);
  }
}

/** Removes what no side effect depends on, cycles of phis included. Returns how many instructions went. */
export function removeDeadCode(fn: Func): number {
  const all = instructionsOf(fn);
  const needed = new Set<string>();
  const keep = ({ operands }: Instruction): void => {
    for (let at = 0; at < operands.length; at++) {
      const operand = operands[at];
      if (operand.kind === 'local') needed.add(operand.id);
    }
  };
  // Readers mostly stand below what they read, so one walk upwards leaves few in doubt.
  const dead = new Map<string, Instruction>();
  for (let at = all.length - 1; at >= 0; at--) {
    const instruction = all[at];
    if (needed.has(instruction.id) || hasSideEffects(instruction)) keep(instruction);
    else dead.set(instruction.id, instruction);
  }
  const revived = [...dead.values()].filter(({ id }) => needed.has(id));
  for (let next; (next = revived.pop());)
    if (dead.delete(next.id))
      for (const operand of next.operands) {
        const source = operand.kind === 'local' && dead.get(operand.id);
        if (source) revived.push(source);
      }
  if (dead.size > 0)
    for (const block of fn.blocks) block.instructions = block.instructions.filter(({ id }) => !dead.has(id));
  return dead.size;
}

/** Where a replacement is itself replaced, goes on to the end of the chain. There must be no cycle. */
export function followed(replacements: ReadonlyMap<string, Value>): Map<string, Value> {
  const ends = new Map<string, Value>();
  for (const [id, first] of replacements) {
    const chain = [id];
    let value = first;
    for (
      let next;
      value.kind === 'local' && (next = ends.get(value.id) ?? replacements.get(value.id));
      value = next
    )
      chain.push(value.id);
    for (const link of chain) ends.set(link, value);
  }
  return ends;
}

/** Keeps only those inputs of the block's phis for which `keep` holds. */
export function filterSources(
  block: Block,
  keep: (source: string, index: number, sources: readonly string[]) => boolean,
): void {
  block.instructions = block.instructions.map((each) => {
    if (!isPhi(each)) return each;
    const kept = each.sources.map(keep);
    return {
      ...each,
      operands: each.operands.filter((_, index) => kept[index]),
      sources: each.sources.filter((_, index) => kept[index]),
    };
  });
}

/** Gives the block's phis an input from `source`, a new predecessor. */
export function addSource(block: Block, source: string, valueFor: (phi: Phi) => Value): void {
  block.instructions = block.instructions.map((each) =>
    isPhi(each)
      ? { ...each, operands: [...each.operands, valueFor(each)], sources: [...each.sources, source] }
      : each,
  );
}

/** Whether it computes its result from its operands alone. */
export function isPure(instruction: Instruction): boolean {
  const { opcode } = instruction;
  if (opcode === 'call') return instruction.effects === 'none';
  return (
    opcode !== 'load' &&
    opcode !== 'store' &&
    opcode !== 'phi' &&
    opcode !== 'alloca' &&
    !isTerminator(instruction)
  );
}

/** Whether it may run where the original would not have, with nothing worse than a result that nobody reads. */
export function isSpeculatable(instruction: Instruction): boolean {
  if (!isPure(instruction)) return false;
  if (instruction.opcode === 'call') return intrinsicOf(instruction) !== undefined;
  const divisor = instruction.operands[1];
  return (
    !OPCODES[instruction.opcode].mayTrap ||
    (divisor.kind === 'int' && divisor.value !== 0n && divisor.value !== -1n)
  );
}

/** A volatile or atomic access, which must happen as it is written. */
export const isOrdered = (instruction: Instruction): boolean =>
  (instruction.opcode === 'load' || instruction.opcode === 'store') &&
  (instruction.atomic !== undefined || instruction.flags.includes('volatile'));

/** Whether memory may change in a way that no address tells. A hardware loop's counter is not memory. */
export const writesUnknownMemory = (instruction: Instruction): boolean =>
  isOrdered(instruction) ||
  (instruction.opcode === 'call' &&
    instruction.effects === 'any' &&
    !accessOf(instruction) &&
    !isCounterCall(instruction));
