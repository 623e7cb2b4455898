// A nest with constant bounds, such as a 512 x 512 x 512 matrix product, is too long to run whole. Its outer
// loops only repeat the inner one, so both functions are given the same smaller bounds for those.
import { findLoops } from '../analysis/loops';
import { buildCfg } from '../ir/cfg';
import { definitionsIn, instructionsOf } from '../ir/edit';
import type { Instruction } from '../ir/instructions';
import { isCounterCall } from '../ir/intrinsics';
import { type Func, terminatorOf } from '../ir/module';
import { predicateHolds } from '../ir/predicates';
import { type Value, intConstant } from '../ir/values';
import type { Bench } from './bench';
import type { Input } from './inputs';

/** The new bound of each shortened loop, by the id of its exit test. */
export type Bounds = ReadonlyMap<string, Value>;

export function withBounds(fn: Func, bounds: Bounds): Func {
  const blocks = fn.blocks.map((block) => ({
    ...block,
    instructions: block.instructions.map((instruction) => {
      const bound = bounds.get(instruction.id);
      return bound ? { ...instruction, operands: [instruction.operands[0], bound] } : instruction;
    }),
  }));
  return { ...fn, blocks };
}

/** An outer loop that counts in hardware has lost its test, so its counter starts where that test would now end. */
export function withShorterCounters(fn: Func, original: Func, bounds: Bounds): Func {
  const definitions = definitionsIn(instructionsOf(original));
  const topTests = new Set(
    findLoops(buildCfg(original)).flatMap(({ header, latches }) =>
      latches.includes(header) ? [] : terminatorOf(header).id,
    ),
  );
  const starts = new Map<Instruction, Value>();
  for (const { innermost, preheader, labels, latches, exits } of findLoops(buildCfg(fn))) {
    const setup = innermost ? undefined : preheader?.instructions.findLast(isCounterCall);
    const counting = exits.find(({ from }) => from.instructions.some(isCounterCall));
    const branch = counting && definitions.get(terminatorOf(counting.from).id);
    const type = setup?.operands[0].type;
    if (!setup || !counting || type?.kind !== 'int' || branch?.opcode !== 'br') continue;
    const test = branch.operands[0]?.kind === 'local' ? definitions.get(branch.operands[0].id) : undefined;
    if (test?.opcode !== 'icmp' || !bounds.has(test.id)) continue;
    const staysOnBound = predicateHolds(test.predicate, type.bits, 0n, 0n) === labels.has(branch.targets[0]);
    // Rotation took the first test out of the loop.
    const isRotated = topTests.has(branch.id) && latches.includes(counting.from);
    starts.set(setup, intConstant(type, 2 + Number(staysOnBound) - Number(isRotated)));
  }
  const restarted = (instruction: Instruction): Instruction => {
    const start = starts.get(instruction);
    return start ? { ...instruction, operands: [start] } : instruction;
  };
  return {
    ...fn,
    blocks: fn.blocks.map((each) => ({ ...each, instructions: each.instructions.map(restarted) })),
  };
}

function outerExitTests(fn: Func): Set<string> {
  const outer = findLoops(buildCfg(fn)).filter(({ innermost }) => !innermost);
  const conditions = outer.flatMap(({ exits }) => exits.flatMap(({ from }) => terminatorOf(from).operands));
  return new Set(conditions.flatMap((condition) => (condition.kind === 'local' ? condition.id : [])));
}

/**
 * Each bound becomes the value that its counter has at the second test. An outer test may be reached only
 * once the loops within it are short, so this goes on until a run ends or shows nothing new.
 */
export function shorterBounds(fn: Func, benchFor: (fn: Func) => Bench, input: Input, budget: number): Bounds {
  const tests = outerExitTests(fn);
  const bounds = new Map<string, Value>();
  for (let known = -1; tests.size > bounds.size && bounds.size > known;) {
    known = bounds.size;
    const { fault, comparisons } = benchFor(withBounds(fn, bounds)).run(input, budget);
    if (fault?.kind !== 'endless') break;
    for (const { instruction, execution, gap } of comparisons.values()) {
      const { id, opcode, operands } = instruction;
      const bound = operands[1];
      if (execution === 1 && opcode === 'icmp' && bound.kind === 'int' && tests.has(id) && !bounds.has(id))
        bounds.set(id, intConstant(bound.type, bound.value + BigInt(gap)));
    }
  }
  return bounds;
}
