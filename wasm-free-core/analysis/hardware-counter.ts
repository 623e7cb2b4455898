import { type Instruction, incomingValue } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { type Block, phisOf, terminatorOf } from '../ir/module';
import { type Value, isLocal } from '../ir/values';
import { type SimpleLoop, bodyOf } from './loops';

/** The counter of a hardware loop, in either of the forms that `hardware-loops` writes. */
export interface HardwareCounter {
  /** The call in the preheader that loads the counter. */
  readonly setup: Instruction;
  readonly trips: Value;
  /** What counts down inside the loop. It is the loop's zero-overhead end, and takes no unit. */
  readonly members: readonly Instruction[];
}

const isConstant = (value: Value, expected: bigint): boolean =>
  value.kind === 'int' && value.value === expected;

const find = (block: Block, intrinsic: string): Instruction | undefined =>
  block.instructions.findLast((instruction) => intrinsicOf(instruction) === intrinsic);

function readsAny({ operands }: Instruction, ids: readonly string[]): boolean {
  for (let at = 0; at < operands.length; at++) {
    const operand = operands[at];
    if (operand.kind === 'local' && ids.includes(operand.id)) return true;
  }
  return false;
}

export function hardwareCounterOf(loop: SimpleLoop): HardwareCounter | undefined {
  const counter = counterClosing(loop);
  if (!counter) return undefined;
  const { members } = counter;
  const [ids, branch] = [members.map(({ id }) => id), terminatorOf(loop.latch)];
  const onlyCounts = bodyOf(loop).every(
    (each) => !readsAny(each, ids) || members.includes(each) || each === branch,
  );
  return onlyCounts ? counter : undefined;
}

/** Whoever else may read it. That is enough for a superblock, which is declined if anybody does. */
export function counterClosing({ preheader, header, latch }: SimpleLoop): HardwareCounter | undefined {
  const branch = terminatorOf(latch);
  const [condition] = branch.operands;
  if (!condition || branch.targets[0] !== header.label) return undefined;
  const counter = (setup: Instruction, members: Instruction[]): HardwareCounter => ({
    setup,
    trips: setup.operands[0],
    members,
  });

  const [set, decrement] = [find(preheader, 'set.loop.iterations'), find(latch, 'loop.decrement')];
  if (set && decrement && isLocal(condition, decrement.id) && isConstant(decrement.operands[0], 1n))
    return counter(set, [decrement]);

  const [start, step] = [find(preheader, 'start.loop.iterations'), find(latch, 'loop.decrement.reg')];
  if (!start || !step || !isConstant(step.operands[1], 1n)) return undefined;
  const phi = phisOf(header).find(({ id }) => isLocal(step.operands[0], id));
  const test = latch.instructions.find(({ id }) => isLocal(condition, id));
  const carried =
    phi &&
    isLocal(incomingValue(phi, preheader.label), start.id) &&
    isLocal(incomingValue(phi, latch.label), step.id);
  const tested =
    test?.opcode === 'icmp' &&
    test.predicate === 'ne' &&
    isLocal(test.operands[0], step.id) &&
    isConstant(test.operands[1], 0n);
  return carried && tested ? counter(start, [phi, step, test]) : undefined;
}
