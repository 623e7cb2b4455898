/**
 * The expander knows one kind of hardware loop: started in the preheader and counted down at the latch. The other
 * kinds are taken apart before a loop is scheduled.
 */
import type { LoopFacts } from '../analysis/loop-facts';
import { Builder, phi } from '../ir/builder';
import { mapOperands, replaceUses, usersIn } from '../ir/edit';
import { isPhi } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { Names } from '../ir/names';
import { VOID, sameType } from '../ir/types';
import { type Value, intConstant, local } from '../ir/values';

/** The guard must test the whole count, and the kernel is given only part of it, so one instruction cannot do both. */
export function separateEntryTest({ fn, cfg, loop: { preheader, header } }: LoopFacts): void {
  const [guard, ...others] = cfg.predecessors(preheader.label).map(cfg.block);
  const test = guard?.instructions.findLast((each) =>
    /^test\..*\.loop\.iterations$/.test(intrinsicOf(each) ?? ''),
  );
  const trips = test?.operands.at(0);
  if (others.length > 0 || !test || trips?.type.kind !== 'int') return;
  const readers = usersIn(fn.blocks.flatMap((block) => block.instructions)).get(test.id) ?? [];
  const isPair = test.type.kind === 'struct';
  if (isPair && readers.some(({ opcode }) => opcode !== 'extractvalue')) return;

  const names = new Names(fn);
  const builder = new Builder(names, (each) =>
    guard.instructions.splice(guard.instructions.indexOf(test), 0, each),
  );
  const before = Builder.beforeTerminator(names, preheader);
  builder.span = before.span = test.span;
  const enter = builder.compare('enter', 'ne', trips, intConstant(trips.type, 0));
  const results = new Map<string, Value>([[test.id, enter]]);
  if (isPair) {
    for (const reader of readers)
      results.set(reader.id, 'indices' in reader && reader.indices[0] === 0 ? trips : enter);
    const start = before.intrinsic('count.start', 'start.loop.iterations', trips.type, [trips], 'any');
    const started = (value: Value): Value =>
      value.kind === 'local' && results.get(value.id) === trips ? start : value;
    header.instructions = header.instructions.map((each) =>
      isPhi(each) ? mapOperands(each, started) : each,
    );
  } else before.intrinsic('set.count', 'set.loop.iterations', VOID, [trips], 'any');
  for (const block of fn.blocks) block.instructions = block.instructions.filter(({ id }) => !results.has(id));
  replaceUses(fn.blocks, results);
}

/**
 * Only the end of a loop is free. An implicit counter in another block is a side exit, so it is spelled out as a step
 * and a compare, as a code generator does with a hardware loop that it cannot keep.
 */
export function revertSideCounter({ fn, cfg, loop }: LoopFacts): void {
  const { preheader, header, latch } = loop;
  const setup = preheader.instructions.findLast((each) => intrinsicOf(each) === 'set.loop.iterations');
  const [found, ...others] = loop.blocks.flatMap((block) =>
    block.instructions
      .filter((each) => intrinsicOf(each) === 'loop.decrement')
      .map((decrement) => ({ block, decrement })),
  );
  if (!setup || !found || others.length > 0) return;
  const { block, decrement } = found;
  const [[trips], [step]] = [setup.operands, decrement.operands];
  if (block === latch || !cfg.dominates(block.label, latch.label) || !sameType(trips.type, step.type)) return;

  const names = new Names(fn);
  const count = { id: names.fresh('count'), type: trips.type };
  const inside = new Builder(names, (each) =>
    block.instructions.splice(block.instructions.indexOf(decrement), 0, each),
  );
  inside.span = decrement.span;
  const more = inside.compare('more', 'ne', local(count), step);
  const next = inside.binary('count.next', 'sub', local(count), step);
  header.instructions.unshift({
    ...phi(count.id, count.type, [
      [trips, preheader.label],
      [next, latch.label],
    ]),
    variable: 'count',
  });
  block.instructions = block.instructions.filter((each) => each !== decrement);
  preheader.instructions = preheader.instructions.filter((each) => each !== setup);
  replaceUses(fn.blocks, new Map([[decrement.id, more]]));
}
