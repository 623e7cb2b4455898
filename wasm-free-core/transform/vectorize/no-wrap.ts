/** Unsigned arithmetic in C may wrap, so `a[i]` need not follow `a[i - 1]`. The loop's own test often shows that it does. */
import { guardsOf } from '../../analysis/guards';
import type { LoopFacts } from '../../analysis/loop-facts';
import * as P from '../../analysis/polynomial';
import type { TripCount } from '../../analysis/trip-count';
import { type Instruction, incomingValue, isPhi } from '../../ir/instructions';
import { terminatorOf } from '../../ir/module';
import { type Value, isLocal, valueKey } from '../../ir/values';
import { bitsIn } from './narrowing';

/** There are never more elements than this. A count that a guard keeps from 0 cannot have gone all the way round. */
export function mostTrips({ cfg, induction: { arithmetic }, loop }: LoopFacts, count: TripCount): bigint {
  const { most, distance, type, stride, firstTest } = count;
  if (most !== 1n << BigInt(type.bits) || stride !== 1n || firstTest) return most;
  const trips = P.add(distance, P.constant(1n));
  const isNeverZero = guardsOf(cfg, arithmetic, loop.preheader.label).some(({ predicate, left, right }) => {
    const gap = P.subtract(arithmetic.read(right, 'modular'), arithmetic.read(left, 'modular'));
    const differ = predicate === 'ne' || predicate.endsWith('t');
    return differ && bitsIn(left.type) === type.bits && P.wrap(P.subtract(gap, trips), type.bits).size === 0;
  });
  return isNeverZero ? most - 1n : most;
}

/** `i + 1`, where i is below some bound on entry and the loop goes on only while it stays so. */
function staysBelowBound(
  { cfg, induction, loop }: LoopFacts,
  { id, operands: [counter, step] }: Instruction,
): boolean {
  const { arithmetic } = induction;
  const { operands, targets } = terminatorOf(loop.latch);
  const [test, phi] = [operands[0], counter].map((value) => arithmetic.definitionOf(value));
  if (test?.opcode !== 'icmp' || test.predicate !== 'ult' || targets[0] !== loop.header.label) return false;
  if (!phi || !isPhi(phi) || induction.isInvariant(counter) || step.kind !== 'int' || step.value !== 1n)
    return false;
  const first = valueKey(incomingValue(phi, loop.preheader.label));
  return (
    [test.operands[0], incomingValue(phi, loop.latch.label)].every((value) => isLocal(value, id)) &&
    guardsOf(cfg, arithmetic, loop.preheader.label).some(
      ({ predicate, left }) => predicate === 'ult' && valueKey(left) === first,
    )
  );
}

/** Both operands run along known lines, and they and the result are in range in the first iteration and the last. */
function staysInRange(
  { induction }: LoopFacts,
  { opcode, operands, type }: Instruction,
  most: bigint,
): boolean {
  const bits = bitsIn(type);
  const ends = (value: Value): bigint[] | undefined => {
    const path = induction.affine(value);
    const [start, step] = path ? [path.start, path.step].map(P.asConstant) : [];
    if (start === undefined || step === undefined) return undefined;
    return [0n, most - 1n].map((iteration) => BigInt.asUintN(bits, start) + iteration * step);
  };
  const [left, right] = operands.map(ends);
  if (!left || !right) return false;
  const results = left.map((each, end) => (opcode === 'add' ? each + right[end] : each - right[end]));
  return [...left, ...right, ...results].every((each) => each === BigInt.asUintN(bits, each));
}

/** The loop's header, with `nuw` wherever that can be proved. */
export function withProvedFlags(facts: LoopFacts): Instruction[] {
  const { loop, tripCount } = facts;
  if (!tripCount || loop.blocks.length > 1) return loop.header.instructions;
  const most = mostTrips(facts, tripCount);
  return loop.header.instructions.map((each) => {
    const { opcode, type, flags } = each;
    if ((opcode !== 'add' && opcode !== 'sub') || type.kind !== 'int' || flags.length > 0) return each;
    const isSafe = staysInRange(facts, each, most) || (opcode === 'add' && staysBelowBound(facts, each));
    return isSafe ? { ...each, flags: ['nuw'] } : each;
  });
}
