/** Operation selection: rewrites a loop into what the target can issue, and says which instructions issue as one. */
import { hardwareCounterOf } from '../analysis/hardware-counter';
import { type LoopFacts, factsAbout } from '../analysis/loop-facts';
import { type LoopHints, hintsOf } from '../analysis/loop-hints';
import type { SimpleLoop } from '../analysis/loops';
import { Declined, type Remark } from '../diagnostics';
import { removeDeadCode, replaceUses } from '../ir/edit';
import { type Instruction, isPhi, isTerminator } from '../ir/instructions';
import { type Func, copyFunction, phisOf, terminatorOf } from '../ir/module';
import { Names } from '../ir/names';
import { LIMITS } from '../limits';
import type { PassContext, PassOutcome } from '../transform/pass';
import { counted } from '../wording';
import { BodyRewrite } from './body-rewrite';
import { type MachineOperation, type PassedOver, coverBody } from './cover';
import { coverRemarks } from './cover-remarks';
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
import { Wording } from '../naming/wording';

export interface Selection extends PassOutcome {
  /** The function with the loop rewritten; its body lists the operations' instructions in order. */
  readonly fn: Func;
  readonly operations: readonly MachineOperation[];
  /** Indices into `operations`. */
  readonly sideExits: readonly number[];
  readonly hints: LoopHints;
  /** The loop before its addresses were rewritten: what memory dependences and labels are read from. */
  readonly source: LoopFacts;
  readonly wording: Wording;
  readonly captions: ReadonlyMap<string, string>;
  readonly valueNames: ReadonlyMap<string, string>;
  /** The instructions that step a pointer for free, as part of an access. */
  readonly absorbedBy: ReadonlyMap<string, string>;
}

/** Where there is more than one way to select a loop. `choose.ts` settles these by the bounds on II. */
export interface Choices {
  readonly reassociate: boolean;
  readonly passedOver: PassedOver;
}

const STREAM_REMARKS: Readonly<Record<Stream['mode'], string>> = {
  fixed: 'has an address that never changes, so it is worked out before the loop',
  'post-increment': 'steps its own pointer as it goes (post-increment), so its address costs nothing',
  indexed: 'adds a running offset to a fixed base, and shares that offset with other arrays',
  stepped: 'goes through a pointer that an add steps in each iteration',
};

function streamRemarks(streams: readonly Stream[], wording: Wording): Remark[] {
  return streams.map(({ mode, members: [{ access }, ...others] }) => ({
    message: `"${wording.action(access.instruction)}" ${STREAM_REMARKS[mode]}${others.length > 0 ? `; it serves ${counted(others.length, 'more access', 'more accesses')}` : ''}.`,
    span: access.instruction.span,
  }));
}

/** Lays the operations out in order, with a block ending at each side exit. `loopEnd` comes last. */
function layOut(
  { header, blocks }: SimpleLoop,
  operations: readonly MachineOperation[],
  loopEnd: readonly Instruction[],
): void {
  const phis = phisOf(header);
  for (const block of blocks) block.instructions = [];
  let current = 0;
  for (const instruction of [...phis, ...operations.flatMap((each) => each.instructions), ...loopEnd]) {
    blocks[current].instructions.push(instruction);
    if (isTerminator(instruction)) current++;
  }
}

/** What ends an iteration at no cost: a hardware counter, or a jump, for which the last side exit stands in. */
function freeLoopEnd(loop: SimpleLoop): Instruction[] {
  const [counter, branch] = [hardwareCounterOf(loop), terminatorOf(loop.latch)];
  if (counter) return [...counter.members.filter((member) => !isPhi(member)), branch];
  return branch.operands.length === 0 ? [branch] : [];
}

export function select(input: Func, header: string, context: PassContext, choices: Choices): Selection {
  const { module, machine } = context;
  const { layout } = module;
  const split = copyFunction(input);
  const given = factsAbout(split, layout, header);
  const hints = hintsOf(module, given.loop);
  requirePipelinable(given, hints);
  formSuperblock(given);
  const names = new Names(split);
  const instructionsSplit = given.loop.blocks.reduce(
    (sum, block) => sum + splitInstructions(block, names),
    0,
  );
  if (choices.reassociate) reassociate(factsAbout(split, layout, header));
  const source = factsAbout(split, layout, header);
  const wording = new Wording(source);

  const fn = copyFunction(split);
  const rewrite = new BodyRewrite(factsAbout(fn, layout, header), machine);
  const { loop } = rewrite.facts;
  const { span } = loop.header;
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
  const costless = new Set(loopEnd.map(({ id }) => id));
  const operations = coverBody(fn, loop, context, rewrite.absorbedBy, costless, choices.passedOver);
  if (operations.length === 0)
    throw new Declined(
      'nothing that it computes is stored or returned, so its body was removed as dead code',
      span,
      'empty',
    );
  if (operations.length > LIMITS.operations)
    throw new Declined(
      `it has ${operations.length} operations, and the limit is ${LIMITS.operations}`,
      span,
      'limit',
    );
  layOut(loop, operations, loopEnd);
  const sideExits = exits.map(({ id }) => operations.findIndex(({ main }) => main.id === id));

  const remarks: Remark[] = [
    {
      message: `The body is ${counted(operations.length, 'operation')} on ${machine.name}.`,
      span,
    },
    ...(instructionsSplit > 0
      ? [
          {
            message: `Split ${counted(instructionsSplit, 'instruction')}: a multiply-add is a multiply and an add, and a signed division by a power of two is shifts.`,
          },
        ]
      : []),
    ...exits.map((exit) => ({
      message: `"${wording.exit(exit)}" is a side exit, as is every exit but a count in the latch, so it is scheduled like any operation.`,
      span: exit.span,
    })),
    ...streamRemarks(streams, wording),
    ...(testReplaced
      ? [
          {
            message: 'The exit test now watches a pointer that is stepped anyway.',
            span: terminatorOf(loop.latch).span,
          },
        ]
      : []),
    ...coverRemarks(operations, guarded, context),
  ];
  const { captions, valueNames, absorbedBy } = rewrite;
  const stats = {
    operations: operations.length,
    instructionsSplit,
    streams: streams.length,
    sideExits: exits.length,
  };
  return {
    fn,
    operations,
    sideExits,
    hints,
    source,
    wording,
    captions,
    valueNames,
    absorbedBy,
    changed: true,
    stats,
    remarks,
  };
}
