/**
 * A loop that arrives as a hardware loop is a counted loop like any other. Its counter becomes plain arithmetic, and
 * `hardware-loops` then decides afresh, for the target at hand.
 */
import { findLoops } from '../../analysis/loops';
import { Builder } from '../../ir/builder';
import { type Cfg, buildCfg } from '../../ir/cfg';
import { followed, instructionsOf, replaceUses } from '../../ir/edit';
import type { Instruction } from '../../ir/instructions';
import { intrinsicOf, isCounterCall } from '../../ir/intrinsics';
import type { Func } from '../../ir/module';
import { Names } from '../../ir/names';
import { POINTER, VOID, sameType } from '../../ir/types';
import { type Value, intConstant, poison } from '../../ir/values';

const setsHiddenCounter = (instruction: Instruction): boolean =>
  /^(test\.)?set\.loop/.test(intrinsicOf(instruction) ?? '');

/** An implicit counter belongs to the nearest setup above its loop. */
function setupsByDecrement(cfg: Cfg): Map<Instruction, Instruction | undefined> {
  const setups = new Map<Instruction, Instruction | undefined>();
  const decrementsIn = (instructions: readonly Instruction[]): Instruction[] =>
    instructions.filter((each) => intrinsicOf(each) === 'loop.decrement');
  for (const block of cfg.order)
    for (const decrement of decrementsIn(block.instructions)) setups.set(decrement, undefined);
  for (const { header, blocks } of findLoops(cfg)) {
    let setup: Instruction | undefined;
    for (
      let label = cfg.immediateDominator(header.label);
      label && !setup;
      label = cfg.immediateDominator(label)
    )
      setup = cfg.block(label).instructions.findLast(setsHiddenCounter);
    for (const block of blocks)
      for (const decrement of decrementsIn(block.instructions)) setups.set(decrement, setup);
  }
  return setups;
}

function nonZero(builder: Builder, count: Value): Value {
  if (count.type.kind !== 'int') throw new Error('a loop counter is not an integer');
  return builder.compare('more', 'ne', count, intConstant(count.type, 0));
}

/** Returns how many calls it replaced. An implicit counter is left in a stack slot, for `promoteSlots`. */
export function lowerCounters(fn: Func): number {
  const calls = instructionsOf(fn).filter(isCounterCall);
  if (calls.length === 0) return 0;
  const setups = setupsByDecrement(buildCfg(fn));
  const isWellFormed =
    calls.every(({ operands }) => operands.at(0)?.type.kind === 'int') &&
    [...setups].every(
      ([decrement, setup]) => setup && sameType(setup.operands[0].type, decrement.operands[0].type),
    );
  if (!isWellFormed) return 0;

  const names = new Names(fn);
  const allocas: Instruction[] = [];
  const slotFor = ({ operands: [{ type }] }: Instruction): Value =>
    Builder.appendingTo(names, allocas).emit('count', {
      opcode: 'alloca',
      elementType: type,
      type: POINTER,
      operands: [],
    });
  const slots = new Map<Instruction | undefined, Value>(
    calls.filter(setsHiddenCounter).map((setup) => [setup, slotFor(setup)]),
  );
  const results = new Map<string, Value>();

  const lower = (call: Instruction, builder: Builder): Value => {
    const [first, second] = call.operands;
    const slot = slots.get(setups.get(call) ?? call);
    if (slot) {
      const count = setsHiddenCounter(call)
        ? first
        : builder.binary(
            'count.next',
            'sub',
            builder.emit('count', { opcode: 'load', type: first.type, operands: [slot] }),
            first,
          );
      builder.emit('store', { opcode: 'store', type: VOID, operands: [count, slot] });
      return nonZero(builder, count);
    }
    if (second) return builder.binary('count.next', 'sub', first, second);
    if (call.type.kind !== 'struct') return first;
    return [first, nonZero(builder, first)].reduce(
      (pair, member, index) =>
        builder.compute('start', {
          opcode: 'insertvalue',
          type: call.type,
          operands: [pair, member],
          indices: [index],
        }),
      poison(call.type),
    );
  };

  for (const block of fn.blocks) {
    const instructions: Instruction[] = [];
    const builder = Builder.appendingTo(names, instructions);
    for (const instruction of block.instructions) {
      builder.span = instruction.span;
      if (isCounterCall(instruction)) results.set(instruction.id, lower(instruction, builder));
      else instructions.push(instruction);
    }
    block.instructions = instructions;
  }
  fn.blocks[0].instructions.unshift(...allocas);
  replaceUses(fn.blocks, followed(results));
  return calls.length;
}
