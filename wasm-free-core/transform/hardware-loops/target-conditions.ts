/** What a target may ask of the loop as a whole, after Arm's `isHardwareLoopProfitable`. */
import type { LoopFacts } from '../../analysis/loop-facts';
import { bodyOf } from '../../analysis/loops';
import type { Instruction } from '../../ir/instructions';
import { intrinsicOf, isDeclaredOperation } from '../../ir/intrinsics';
import { type DataLayout, bitsOf } from '../../ir/layout';
import type { HardwareLoop, LoopCondition, Machine } from '../../target/machine';
import { type Candidate, fails, finding, fitsCounter } from './exit-conditions';
import type { CounterCheck } from './trace';

const MATHS_LIBRARY = /^(a?(sin|cos|tan)h?|atan2|sincos|powi?|(exp|log)(2|10)?)$/;
const DIVISIONS: ReadonlySet<string> = new Set(['sdiv', 'udiv', 'srem', 'urem']);

/** A block copy or fill is done in line if it takes no more accesses than this. */
const INLINE_ACCESSES: ReadonlyMap<string, number> = new Map([
  ['memcpy', 4],
  ['memmove', 4],
  ['memset', 8],
]);

export const isRealCall = (instruction: Instruction): boolean =>
  instruction.opcode === 'call' && !intrinsicOf(instruction) && !isDeclaredOperation(instruction);

/** What the instruction is, if it is a call or a code generator would make it one. */
function libraryCallFor(
  instruction: Instruction,
  layout: DataLayout,
  { registerBits }: Machine,
): string | undefined {
  const { opcode, type, operands } = instruction;
  if (isRealCall(instruction)) return 'it calls a function';
  if (opcode === 'frem') return 'a floating-point remainder becomes a library call';
  if (DIVISIONS.has(opcode) && bitsOf(layout, type) > registerBits)
    return `a division of ${bitsOf(layout, type)} bits becomes a library call where registers have ${registerBits}`;
  const intrinsic = intrinsicOf(instruction) ?? '';
  const accesses = INLINE_ACCESSES.get(intrinsic);
  const length = operands.at(2);
  const isLong = accesses && !(length?.kind === 'int' && length.value <= (accesses * registerBits) / 8);
  return isLong || MATHS_LIBRARY.test(intrinsic) ? `${intrinsic} becomes a library call` : undefined;
}

export function checkTarget(
  { loop, layout }: LoopFacts,
  exits: readonly Candidate[],
  counter: HardwareLoop,
  machine: Machine,
): CounterCheck<LoopCondition>[] {
  const check = (condition: LoopCondition): Omit<CounterCheck<LoopCondition>, 'condition'> => {
    switch (condition) {
      case 'single-count': {
        const uncounted = exits.find(({ count }) => !count)?.record;
        const ifNot = uncounted
          ? `its trip count cannot be computed, as nothing says beforehand when ${uncounted.test} will fail`
          : 'it never ends';
        return {
          ...finding(exits.length > 0 && !uncounted, 'every exit is a count', ifNot),
          span: uncounted?.span,
        };
      }
      case 'narrow-count': {
        const findings = exits.map(({ count }) => fitsCounter(count, counter));
        return (
          findings.find(fails) ??
          findings.find(({ verdict }) => verdict === 'holds') ??
          fitsCounter(undefined, counter)
        );
      }
      case 'no-library-call':
        for (const instruction of bodyOf(loop)) {
          const call = libraryCallFor(instruction, layout, machine);
          if (call)
            return {
              verdict: 'fails',
              because: `${call}, and a call may overwrite the counter`,
              span: instruction.span,
            };
        }
        return { verdict: 'holds', because: 'nothing in the loop becomes a call' };
    }
  };
  return counter.conditions.map((condition) => ({ condition, ...check(condition) }));
}
