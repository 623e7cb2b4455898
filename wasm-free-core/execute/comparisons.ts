import type { Instruction } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { isList } from './data';
import type { Hooks } from './interpreter';
import type { Runtime } from './runtime';

/** Told the left operand less the right, and whether the test held. */
export type Recorder = (gap: number, outcome: boolean) => void;

const MOST_CASES = 32;

/** Watches the tests that an instruction makes, if it makes any: each gets a recorder. A switch has one for each case. */
export function watchTests(
  runtime: Runtime,
  instruction: Instruction,
  newRecorder: () => Recorder,
): ReturnType<Required<Hooks>['watch']> {
  const { opcode, operands, type } = instruction;
  if (type.kind === 'vector') return undefined;
  if (opcode === 'switch') {
    const records = operands.slice(1, 1 + MOST_CASES).map(newRecorder);
    return (value, cases) =>
      records.forEach((record, index) => {
        const gap = Number(value) - Number(isList(cases) && cases[index]);
        record(gap, gap === 0);
      });
  }
  const counts = intrinsicOf(instruction) === 'loop.decrement';
  // C tests a `bool` by its lowest bit.
  const isFlag = opcode === 'trunc' && type.kind === 'int' && type.bits === 1;
  if (!counts && !isFlag && opcode !== 'icmp' && opcode !== 'fcmp') return undefined;
  const record = newRecorder();
  return (a, b, result) => record(counts ? Number(runtime.counter) : Number(a) - Number(b), result !== 0);
}
