/**
 * A vector that is wider than a register takes one instruction for each register, and what the vector unit lacks takes
 * one for each lane. Either stays one operation, whose class is charged that many times, back to back.
 */
import { accessOf } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import { type Value, local } from '../ir/values';
import type { Alternative } from '../schedule/problem';
import type { OperationClass } from '../target/machine';
import type { Dataflow } from './dataflow';
import type { Match } from './match';
import { lanesIn } from '../ir/vectors';

export interface Repeats {
  readonly count: number;
  readonly per: 'register' | 'lane';
}

/** An insert or an extract moves one lane, however wide its vector is. */
const movesOneLane = ({ opcode }: Instruction): boolean =>
  opcode === 'insertelement' || opcode === 'extractelement';

/** The lanes that a group works on: those that it makes, or else those that it reads. */
export function lanesOf(group: readonly Instruction[]): number {
  if (movesOneLane(group[0])) return 1;
  const lanes = group.flatMap((each) => [each, ...each.operands]).map(({ type }) => lanesIn(type));
  return lanes.find((count) => count > 1) ?? 1;
}

/** The registers that the widest value fills which enters or leaves an operation. `unread` are never worked out. */
export function registersOf(
  main: Instruction,
  match: Match | undefined,
  flow: Dataflow,
  unread: ReadonlySet<string>,
): number {
  if (movesOneLane(main)) return 1;
  const covered = match?.covered ?? [main];
  const isInner = (value: Value): boolean => covered.some((each) => each === flow.sourceOf(value));
  const read = (value: Value): number => {
    const source = flow.sourceOf(value);
    if (source?.opcode === 'trunc' && flow.isFree(source) && accessOf(main))
      return flow.registersFor(source.operands[0].type);
    const bitsRead = match?.bindings.find((binding) => binding.value === value)?.bitsRead;
    return flow.registersFor(value.type, bitsRead);
  };
  // A load fills the registers of the extension that it does on the way.
  const extended = flow
    .usersOf(main)
    .filter((user) => /^[sz]ext$/.test(user.opcode) && flow.isFree(user) && !unread.has(user.id));
  const inputs = covered.flatMap(({ operands }) =>
    operands.filter((each) => each.kind === 'local' && !isInner(each)),
  );
  const stored = accessOf(main)?.type ?? main.type;
  return [...inputs, ...extended.map(local)].reduce(
    (most, value) => Math.max(most, read(value)),
    flow.registersFor(stored),
  );
}

const cyclesHeld = (alternative: Alternative): number =>
  alternative.reduce((last, { offset }) => Math.max(last, offset + 1), 0);

/** The cycles from the first of `count` instructions to the last. */
export const delayOf = ({ uses }: OperationClass, count: number): number =>
  (count - 1) * uses.reduce((most, each) => Math.max(most, cyclesHeld(each)), 0);

export function repeated(timing: OperationClass, count: number): OperationClass {
  const uses = timing.uses.map((alternative) => {
    const stride = cyclesHeld(alternative);
    return Array.from({ length: count }, (_, turn) =>
      alternative.map(({ unit, offset }) => ({ unit, offset: offset + turn * stride })),
    ).flat();
  });
  return { ...timing, latency: timing.latency + delayOf(timing, count), uses };
}
