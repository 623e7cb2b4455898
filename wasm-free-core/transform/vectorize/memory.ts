/** What lanes ask of memory: elements that lie side by side, and no dependence that running together would reverse. */
import type { Aliasing } from '../../analysis/alias';
import type { LoopFacts } from '../../analysis/loop-facts';
import { type MemoryDependence, memoryDependences } from '../../analysis/memory-dependence';
import * as P from '../../analysis/polynomial';
import type { MemoryAccess } from '../../ir/access';
import { sizeOf } from '../../ir/layout';
import { laneType } from '../../ir/types';
import type { Wording } from '../../naming/wording';
import { counted } from '../../wording';
import { Refusal } from './refusal';
import type { VectorizeAccess } from './trace';

/** The address of an access in the first iteration. One that does not walk is a load of the same cell every time. */
export interface Stream {
  readonly start: P.Polynomial;
  readonly size: number;
  readonly walks: boolean;
}

/** What an access touches in this iteration and the next ones. */
export function cellsOf(
  { layout, induction }: LoopFacts,
  wording: Wording,
  { address, type }: MemoryAccess,
  lanes: number,
): string[] {
  const step = P.asConstant(induction.affine(address)?.step ?? P.ZERO) ?? 0n;
  return Array.from({ length: lanes }, (_, lane) =>
    wording.cell(address, sizeOf(layout, laneType(type)), -BigInt(lane) * step),
  );
}

export function streamOf(facts: LoopFacts, wording: Wording, access: MemoryAccess, guarded: boolean): Stream {
  const { instruction, address, type, writes } = access;
  const size = sizeOf(facts.layout, type);
  const refusal = (finding: string, remedy?: string): Refusal =>
    new Refusal(`${wording.cell(address, size)} ${finding}`, instruction.span, remedy);
  if ((type.kind !== 'int' && type.kind !== 'float') || type.bits !== 8 * size)
    throw refusal('is not a number of whole bytes, and lanes hold only those');
  const path = facts.induction.affine(address);
  if (!path || !P.splitAddress(path.start))
    throw refusal(
      'cannot be shown to move by a fixed step',
      'Index it by an int counter plus something that the loop does not change.',
    );
  const step = P.asConstant(path.step);
  if (step === BigInt(size) || (step === 0n && !writes && !guarded))
    return { start: path.start, size, walks: step !== 0n };
  if (step === 0n)
    throw refusal('is the same cell in every iteration', 'Keep it in a local variable while the loop runs.');
  if (step === -BigInt(size))
    throw refusal('runs backwards through memory', 'Count upwards, if the order does not matter.');
  const amount =
    step === undefined
      ? 'a variable step'
      : step % BigInt(size) === 0n
        ? `${step / BigInt(size)} elements`
        : `${step} bytes`;
  throw refusal(
    `moves by ${amount}, and a vector access takes elements that lie side by side`,
    'Lay the data out so that each iteration takes the next element.',
  );
}

const isGuess = ({ certainty }: MemoryDependence): boolean =>
  certainty === 'aliasing' || certainty === 'offsets';

/**
 * The vector loop does one instruction for all its lanes before the next. That keeps a dependence that points down
 * the body. One that points back up is reversed, unless it is long enough to reach the next vector iteration.
 */
export function shortestBackward(
  facts: LoopFacts,
  aliasing: Aliasing,
  trustsPragma: boolean,
): MemoryDependence | undefined {
  const positions = new Map(facts.loop.header.instructions.map((each, index) => [each, index]));
  const position = ({ instruction }: MemoryAccess): number => positions.get(instruction) ?? 0;
  return memoryDependences(facts, aliasing)
    .filter((each) => position(each.from) >= position(each.to) && !(trustsPragma && isGuess(each)))
    .sort((a, b) => a.distance - b.distance || Number(isGuess(a)) - Number(isGuess(b)))
    .at(0);
}

export function refusalFor(
  facts: LoopFacts,
  wording: Wording,
  dependence: MemoryDependence,
  lanes: number,
): Refusal {
  const { distance, certainty } = dependence;
  const [from, to] = [dependence.from, dependence.to].map((access): VectorizeAccess => ({
    writes: access.writes,
    cells: cellsOf(facts, wording, access, lanes),
    span: access.instruction.span,
  }));
  const [first, second] = [from, to].map(
    ({ writes, cells }) => `the ${writes ? 'store to' : 'load of'} ${cells[0]}`,
  );
  if (!isGuess(dependence))
    return new Refusal(
      `${first} and, ${counted(distance, 'iteration')} later, ${second} touch the same cell`,
      to.span,
      `Make the distance at least ${lanes}, or write the results to another array.`,
      { kind: 'dependence', lanes, from, to, distance },
    );
  return new Refusal(
    `${first} may touch the same cell as ${second} in a later iteration`,
    from.span,
    certainty === 'aliasing'
      ? 'If the arrays never overlap, declare the pointers restrict, or assume no aliasing.'
      : 'If they never meet, say so with #pragma ivdep.',
    { kind: 'aliasing', lanes, from, to, distance },
  );
}
