/** Operation selection: rewrites a loop into what the target can issue, and says which instructions issue as one. */
import { hardwareCounterOf } from '../analysis/hardware-counter';
import { type LoopFacts, factsAbout } from '../analysis/loop-facts';
import { Declined, type Remark } from '../diagnostics';
import { removeDeadCode, replaceUses } from '../ir/edit';
import { isPhi } from '../ir/instructions';
import { type Func, copyFunction, terminatorOf } from '../ir/module';
import { Names } from '../ir/names';
import { LIMITS } from '../limits';
import type { Machine } from '../target/machine';
import { type PassContext, type PassOutcome, counted } from '../transform/pass';
import { BodyRewrite } from './body-rewrite';
import { type MachineOperation, coverBody } from './cover';
import { requirePipelinable } from './eligibility';
import { replaceExitTest } from './exit-test';
import { precomputeExitValues } from './exit-values';
import { lowerAddresses } from './lower-addresses';
import { splitInstructions } from './split';
import { type Stream, planStreams } from './streams';
import { strengthReduce } from './strength-reduce';
import { Wording } from './wording';

export interface Selection extends PassOutcome {
  /** The function with the loop rewritten; its body lists the operations' instructions in order. */
  readonly fn: Func;
  readonly operations: readonly MachineOperation[];
  /** The loop before its addresses were rewritten: what memory dependences and labels are read from. */
  readonly source: LoopFacts;
  readonly wording: Wording;
  readonly captions: ReadonlyMap<string, string>;
  readonly valueNames: ReadonlyMap<string, string>;
  /** The instructions that step a pointer for free, as part of an access. */
  readonly absorbedBy: ReadonlyMap<string, string>;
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

function modelRemarks(operations: readonly MachineOperation[], machine: Machine): Remark[] {
  const vector = operations.find(({ main }) =>
    [main, ...main.operands].some(({ type }) => type.kind === 'vector'),
  );
  return vector
    ? [
        {
          message: `${machine.name} has no vector unit, so a vector instruction is timed like one of its elements.`,
          span: vector.main.span,
        },
      ]
    : [];
}

export function select(input: Func, header: string, { module: { layout }, machine }: PassContext): Selection {
  const split = copyFunction(input);
  const unsplit = factsAbout(split, layout, header);
  requirePipelinable(unsplit);
  const instructionsSplit = splitInstructions(unsplit.loop.header, new Names(split));
  const source = factsAbout(split, layout, header);
  const wording = new Wording(source);

  const fn = copyFunction(split);
  const rewrite = new BodyRewrite(factsAbout(fn, layout, header), machine.addressing);
  const { preheader, header: body } = rewrite.facts.loop;
  precomputeExitValues(rewrite);
  const streams = planStreams(source, machine.addressing);
  const testReplaced = replaceExitTest(rewrite, strengthReduce(rewrite, streams, wording));
  replaceUses(fn.blocks, lowerAddresses(rewrite, wording));
  removeDeadCode(fn);

  const counter = hardwareCounterOf(preheader, body);
  const loopEnd = counter ? [...counter.members.filter((member) => !isPhi(member)), terminatorOf(body)] : [];
  const operations = coverBody(
    fn,
    rewrite.facts.loop,
    machine,
    rewrite.absorbedBy,
    new Set(loopEnd.map(({ id }) => id)),
  );
  if (operations.length === 0) throw new Declined('it does nothing but count', body.span);
  if (operations.length > LIMITS.operations)
    throw new Declined(
      `it has ${operations.length} operations, and the limit is ${LIMITS.operations}`,
      body.span,
    );
  body.instructions = [
    ...body.instructions.filter(isPhi),
    ...operations.flatMap((each) => each.instructions),
    ...loopEnd,
  ];

  const remarks: Remark[] = [
    {
      message: `The body is ${counted(operations.length, 'operation')} on ${machine.name}.`,
      span: body.span,
    },
    ...(instructionsSplit > 0
      ? [{ message: `Split ${counted(instructionsSplit, 'multiply-add')} into a multiply and an add.` }]
      : []),
    ...streamRemarks(streams, wording),
    ...(testReplaced
      ? [
          {
            message: 'The exit test now watches a pointer that is stepped anyway.',
            span: terminatorOf(body).span,
          },
        ]
      : []),
    ...modelRemarks(operations, machine),
  ];
  const { captions, valueNames, absorbedBy } = rewrite;
  const stats = { operations: operations.length, instructionsSplit, streams: streams.length };
  return { fn, operations, source, wording, captions, valueNames, absorbedBy, changed: true, stats, remarks };
}
