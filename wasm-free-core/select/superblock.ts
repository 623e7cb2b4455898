/**
 * A superblock is a chain of blocks with one way in and any number of ways out. The latch may hold a plain count,
 * which only decides whether another iteration begins. Every other exit is a side exit, and an operation.
 */
import { hardwareCounterOf } from '../analysis/hardware-counter';
import type { LoopFacts } from '../analysis/loop-facts';
import { type SimpleLoop, bodyOf, chainOfTest } from '../analysis/loops';
import { Declined } from '../diagnostics';
import { jump } from '../ir/builder';
import { isSpeculatable, renameSource, retarget } from '../ir/edit';
import { isPhi } from '../ir/instructions';
import { isCounterCall } from '../ir/intrinsics';
import { terminatorOf } from '../ir/module';
import { Names } from '../ir/names';
import { revertSideCounter, separateEntryTest } from './counter-forms';

function requireChain({ loop }: LoopFacts): void {
  if (loop.exits.length === 0) throw new Declined('it never ends', terminatorOf(loop.latch).span, 'shape');
  for (const block of loop.blocks) {
    const { opcode, targets, span } = terminatorOf(block);
    if (opcode !== 'br') throw new Declined(`its block ${block.label} ends in a switch`, span, 'shape');
    if (block !== loop.latch && targets.filter((target) => loop.labels.has(target)).length === targets.length)
      throw new Declined(
        `its block ${block.label} branches inside the body, and if-convert has not flattened that`,
        span,
        'shape',
      );
  }
}

/** A count is worked out ahead of the rest of its iteration, so it may not touch memory or trap. */
function isPlainCount({ loop, induction }: LoopFacts): boolean {
  if (!chainOfTest(loop).every((each) => isPhi(each) || isSpeculatable(each))) return false;
  // Beside side exits it also runs for an iteration that never gets this far, so it must be a mere comparison of counters.
  const test = induction.arithmetic.definitionOf(terminatorOf(loop.latch).operands[0]);
  return (
    loop.exits.length === 1 ||
    (test?.opcode === 'icmp' && test.operands.every((operand) => induction.affine(operand)))
  );
}

/** Returns whether the latch ends in a hardware counter. Throws if any other counter is left in the loop. */
function settleCounter(facts: LoopFacts): boolean {
  if (facts.counter === undefined && bodyOf(facts.loop).some(isCounterCall)) {
    separateEntryTest(facts);
    revertSideCounter(facts);
  }
  const counter = facts.counter ?? hardwareCounterOf(facts.loop);
  const stray = bodyOf(facts.loop).find((each) => isCounterCall(each) && !counter?.members.includes(each));
  if (stray)
    throw new Declined(
      'it has a hardware counter that does more than count its trips, which only canonicalize can read',
      stray.span,
      'instruction',
    );
  return counter !== undefined;
}

/** Leaves a latch whose branch is a plain count, or is no exit at all. Throws if the loop is no chain. */
export function formSuperblock(facts: LoopFacts): void {
  requireChain(facts);
  const { fn, loop } = facts;
  const { header, latch } = loop;
  if (settleCounter(facts) || !loop.exits.some(({ from }) => from === latch)) return;
  if (isPlainCount(facts)) return;
  const names = new Names(fn);
  const label = names.fresh(`${header.label}.again`);
  const { metadata, span } = terminatorOf(latch);
  const again = { ...jump(names.fresh('br'), header.label), metadata, span };
  fn.blocks.splice(fn.blocks.indexOf(latch) + 1, 0, { label, instructions: [again] });
  retarget(latch, header.label, label);
  renameSource(header, latch.label, label);
}

/**
 * Beside side exits the count runs ahead, so it may take a step that the original never reaches. If that overflows it
 * must wrap rather than be poison. This comes last, as the analyses rely on the promises that it withdraws.
 */
export function letCountWrap(loop: SimpleLoop): void {
  if (loop.blocks.length === 1) return;
  const chain = new Set(chainOfTest(loop).filter(({ flags }) => flags.length > 0));
  for (const block of loop.blocks)
    block.instructions = block.instructions.map((each) => (chain.has(each) ? { ...each, flags: [] } : each));
}
