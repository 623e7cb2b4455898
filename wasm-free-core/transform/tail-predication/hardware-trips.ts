/**
 * Finds what a loop's hardware counter is loaded with. A loop that LLVM converted may come in more shapes than
 * `hardware-loops` writes: set up a block earlier, behind an entry test, or with its branch the other way round.
 */
import type { LoopFacts } from '../../analysis/loop-facts';
import { type Instruction, incomingValue, isPhi } from '../../ir/instructions';
import { intrinsicOf, isCounterCall } from '../../ir/intrinsics';
import { terminatorOf } from '../../ir/module';
import { NEGATED } from '../../ir/predicates';
import type { Value } from '../../ir/values';

const isConstant = (value: Value | undefined, expected: bigint): boolean =>
  value?.kind === 'int' && value.value === expected;

const calls = (instruction: Instruction | undefined, name: RegExp): instruction is Instruction =>
  instruction !== undefined && name.test(intrinsicOf(instruction) ?? '');

function implicitTrips({ cfg, loop }: LoopFacts, decrement: Instruction): Value | undefined {
  const others = loop.blocks.some(({ instructions }) =>
    instructions.some((each) => each !== decrement && isCounterCall(each)),
  );
  const sources = cfg.predecessors(loop.preheader.label);
  const above = [...(sources.length === 1 ? [cfg.block(sources[0])] : []), loop.preheader];
  const setup = above.flatMap(({ instructions }) => instructions).findLast(isCounterCall);
  return !others && calls(setup, /^(test\.)?set\.loop/) ? setup.operands[0] : undefined;
}

function registerTrips({ induction: { arithmetic }, loop }: LoopFacts, next: Value): Value | undefined {
  const step = arithmetic.definitionOf(next);
  if (!calls(step, /^loop\.decrement\.reg$/) || !isConstant(step.operands[1], 1n)) return undefined;
  const count = arithmetic.definitionOf(step.operands[0]);
  if (!count || !isPhi(count) || !loop.header.instructions.includes(count)) return undefined;
  if (arithmetic.definitionOf(incomingValue(count, loop.latch.label)) !== step) return undefined;
  const first = incomingValue(count, loop.preheader.label);
  const source = arithmetic.definitionOf(first);
  const setup = source?.opcode === 'extractvalue' ? arithmetic.definitionOf(source.operands[0]) : source;
  return calls(setup, /^(test\.)?start\.loop/) ? setup.operands[0] : first;
}

/** Absent unless the loop is a hardware loop. It makes no more trips than this. */
export function hardwareTrips(facts: LoopFacts): Value | undefined {
  const { counter, induction, loop } = facts;
  if (counter) return counter.trips;
  const { opcode, operands, targets } = terminatorOf(loop.latch);
  const test =
    opcode === 'br' && operands.length > 0 ? induction.arithmetic.definitionOf(operands[0]) : undefined;
  if (!test || targets.every((target) => loop.labels.has(target))) return undefined;
  const staysIfTrue = targets[0] === loop.header.label;
  if (test.opcode === 'icmp') {
    const whileLeft = ['ne', 'ugt', 'sgt'].includes(staysIfTrue ? test.predicate : NEGATED[test.predicate]);
    return whileLeft && isConstant(test.operands[1], 0n) ? registerTrips(facts, test.operands[0]) : undefined;
  }
  const countsDown = intrinsicOf(test) === 'loop.decrement' && isConstant(test.operands[0], 1n);
  return countsDown && staysIfTrue && loop.latch.instructions.includes(test)
    ? implicitTrips(facts, test)
    : undefined;
}
