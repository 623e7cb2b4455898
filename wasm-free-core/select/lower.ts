/** The first half of selection: rewrites a loop into instructions that the target can issue. `cover.ts` groups them. */
import { counterClosing } from '../analysis/hardware-counter';
import { type LoopFacts, factsAbout, factsOfCopy } from '../analysis/loop-facts';
import { type LoopHints, hintsOf } from '../analysis/loop-hints';
import type { SimpleLoop } from '../analysis/loops';
import { areSame, instructionsOf, removeDeadCode, replaceUses } from '../ir/edit';
import { type Instruction, type Terminator, isPhi } from '../ir/instructions';
import { type Func, copyFunction, terminatorOf } from '../ir/module';
import { Wording } from '../naming/wording';
import type { PassContext } from '../transform/pass';
import { BodyRewrite } from './body-rewrite';
import { Coverer } from './cover';
import { requirePipelinable } from './eligibility';
import { replaceExitTest } from './exit-test';
import { precomputeExitValues } from './exit-values';
import { steerGuardedAccesses } from './guards';
import { addLandings } from './landings';
import { lowerAddresses } from './lower-addresses';
import { reassociate } from './reassociate';
import { splitInstructions } from './split';
import { type Stream, planStreams } from './streams';
import { strengthReduce } from './strength-reduce';
import { formSuperblock, letCountWrap } from './superblock';

export interface Lowered {
  /** The loop before its addresses were rewritten. */
  readonly source: LoopFacts;
  readonly wording: Wording;
  readonly hints: LoopHints;
  /** Holds the rewritten function. */
  readonly rewrite: BodyRewrite;
  readonly coverer: Coverer;
  readonly loopEnd: readonly Instruction[];
  readonly exits: readonly Terminator[];
  readonly streams: readonly Stream[];
  /** The accesses that a select steers, for want of predication. */
  readonly guarded: readonly Instruction[];
  readonly instructionsSplit: number;
  readonly testReplaced: boolean;
}

/** What ends an iteration at no cost: a hardware counter, or a jump, for which the last side exit stands in. */
function freeLoopEnd(loop: SimpleLoop): Instruction[] {
  const [counter, branch] = [counterClosing(loop), terminatorOf(loop.latch)];
  if (counter) return [...counter.members.filter((member) => !isPhi(member)), branch];
  return branch.operands.length === 0 ? [branch] : [];
}

export function lower(input: Func, header: string, context: PassContext, regroup: boolean): Lowered {
  const { module, machine } = context;
  const { layout } = module;
  const split = copyFunction(input);
  const given = factsAbout(split, layout, header);
  const hints = hintsOf(module, given.loop);
  requirePipelinable(given, hints);
  formSuperblock(given);
  const instructionsSplit = splitInstructions(split, given.loop.blocks);
  if (regroup) reassociate(factsAbout(split, layout, header));
  const source = areSame(instructionsOf(split), instructionsOf(input))
    ? given
    : factsAbout(split, layout, header);
  const wording = new Wording(source);

  const rewrite = new BodyRewrite(factsOfCopy(source), machine);
  const { fn, loop } = rewrite.facts;
  precomputeExitValues(rewrite);
  const streams = planStreams(source, machine);
  const testReplaced = replaceExitTest(rewrite, strengthReduce(rewrite, streams, wording));
  replaceUses(fn.blocks, lowerAddresses(rewrite, wording));
  const guarded = machine.predication ? [] : steerGuardedAccesses(rewrite, wording);
  letCountWrap(loop);
  addLandings(fn, loop, rewrite.names);
  removeDeadCode(fn);
  const exits = source.loop.blocks.slice(0, -1).map(terminatorOf);
  for (const exit of exits) rewrite.captions.set(exit.id, wording.exit(exit));

  const loopEnd = freeLoopEnd(loop);
  const coverer = new Coverer(fn, loop, context, rewrite.absorbedBy, loopEnd);
  return {
    source,
    wording,
    hints,
    rewrite,
    coverer,
    loopEnd,
    exits,
    streams,
    guarded,
    instructionsSplit,
    testReplaced,
  };
}
