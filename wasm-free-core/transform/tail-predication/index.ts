/**
 * Turns `llvm.get.active.lane.mask(index, elements)` into a vctp of the elements that are left, after LLVM's
 * MVETailPredication. It looks for the masks themselves, so nothing else in the loop can stand in its way.
 *
 * `index + lane < elements` and `lane < elements - index` agree for as long as the subtraction does not wrap, and
 * the checks prove that the loop ends before it would. We depart from LLVM where the loop may be entered with no
 * elements: the count then stops at 0.
 */
import { type LoopFacts, factsAbout } from '../../analysis/loop-facts';
import { findLoops } from '../../analysis/loops';
import * as P from '../../analysis/polynomial';
import type { Remark } from '../../diagnostics';
import { Builder, phi } from '../../ir/builder';
import { buildCfg } from '../../ir/cfg';
import { removeDeadCode } from '../../ir/edit';
import type { Instruction } from '../../ir/instructions';
import { intrinsicOf } from '../../ir/intrinsics';
import type { Func } from '../../ir/module';
import { Names } from '../../ir/names';
import { I32 } from '../../ir/types';
import { type Value, intConstant, local } from '../../ir/values';
import { buildInteger } from '../materialize';
import type { IrPass, PassOutcome } from '../pass';
import { judgeMask } from './checks';
import { CoverageProof } from './coverage';
import type { MaskDecision } from './trace';

export const isLaneMask = (instruction: Instruction): boolean =>
  intrinsicOf(instruction) === 'get.active.lane.mask' && instruction.operands.length === 2;

/** By the header of the innermost loop around each. */
function masksByLoop(fn: Func): Map<string, Instruction[]> {
  const masks = new Map<string, Instruction[]>();
  const taken = new Set<string>();
  for (const { header, blocks } of findLoops(buildCfg(fn)).toReversed()) {
    const own = blocks.filter(({ label }) => !taken.has(label));
    for (const { label } of own) taken.add(label);
    const found = own.flatMap(({ instructions }) => instructions.filter(isLaneMask));
    if (found.length > 0) masks.set(header.label, found);
  }
  return new Map([...masks].reverse());
}

/** Adds a phi that starts at `first` and falls by the lanes in each iteration. */
function addCountdown({ loop }: LoopFacts, names: Names, first: P.Polynomial, mask: MaskDecision): Value {
  const { preheader, header, latch } = loop;
  const [before, inside] = [preheader, latch].map((block) => Builder.beforeTerminator(names, block));
  before.span = inside.span = mask.span;
  const left = local({ id: names.fresh('left'), type: I32 });
  const lanes = intConstant(I32, mask.lanes);
  const next = mask.vctp?.saturates
    ? inside.intrinsic('left.next', 'usub.sat', I32, [left, lanes], 'none')
    : inside.binary('left.next', 'sub', left, lanes);
  header.instructions.unshift(
    phi(left.id, I32, [
      [buildInteger(before, 'elements', first, I32), preheader.label],
      [next, latch.label],
    ]),
  );
  return left;
}

function convertLoop(facts: LoopFacts, names: Names, masks: readonly Instruction[]): MaskDecision[] {
  const proof = new CoverageProof(facts);
  const countdowns = new Map<string, Value>();
  const vctps = new Map<Instruction, Instruction>();
  const decisions = masks.map((mask) => {
    const { decision, firstCount } = judgeMask(facts, proof, mask);
    if (!decision.vctp || !firstCount) return decision;
    const key = `${decision.lanes} ${decision.vctp.saturates} ${P.polynomialKey(firstCount)}`;
    const left = countdowns.get(key) ?? addCountdown(facts, names, firstCount, decision);
    countdowns.set(key, left);
    const { id, type, span } = mask;
    const callee = `llvm.arm.mve.${decision.vctp.name}`;
    vctps.set(mask, { id, type, span, opcode: 'call', callee, operands: [left], flags: [], effects: 'none' });
    return decision;
  });
  for (const block of facts.loop.blocks)
    block.instructions = block.instructions.map((each) => vctps.get(each) ?? each);
  return decisions;
}

function remarkOn({ header, span, lanes, elements, checks, vctp }: MaskDecision): Remark {
  const subject = `The lane mask of the loop at ${header}`;
  if (!vctp) {
    const failures = checks.filter(({ holds }) => holds === false).map(({ finding }) => finding);
    return { message: `${subject} stays: ${failures.join('; ')}.`, span };
  }
  const floor = vctp.saturates
    ? ` It stops at 0, because no test keeps ${elements?.text} = 0 out of the loop.`
    : '';
  return {
    message: `${subject} becomes a ${vctp.name} of the elements that are left, a count that falls by ${lanes} in each iteration.${floor}`,
    span,
  };
}

function outcomeOf(masks: readonly MaskDecision[], instructionsRemoved: number, idle: string): PassOutcome {
  const masksConverted = masks.filter(({ vctp }) => vctp).length;
  return {
    changed: masksConverted > 0,
    stats: { masksConverted, masksRefused: masks.length - masksConverted, instructionsRemoved },
    remarks: masks.length > 0 ? masks.map(remarkOn) : [{ message: idle }],
    trace: () => ({ pass: 'tail-predication', masks }),
  };
}

export const tailPredication: IrPass = {
  name: 'tail-predication',
  run(fn, { module, machine }) {
    if (!machine.vectors?.predicated) return outcomeOf([], 0, `${machine.name} has no predicated vectors.`);
    const names = new Names(fn);
    const masks = [...masksByLoop(fn)].flatMap(([header, found]) =>
      convertLoop(factsAbout(fn, module.layout, header), names, found),
    );
    const removed = masks.some(({ vctp }) => vctp) ? removeDeadCode(fn) : 0;
    return outcomeOf(masks, removed, 'No loop has a lane mask.');
  },
};
