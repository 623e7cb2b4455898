/** The chapters before there is a graph: the source, and the passes from IR to IR. */
import {
  counted,
  type Analysis,
  type DeclinedLoop,
  type LoopAnalysis,
  type PassRecord,
} from '../../wasm-free-core';
import type { Chapter, IdlePass, Narration } from './step';
import { asSentence } from './words';

/** `why` follows the pass's own account of what it did. */
const PASSES = new Map<string, { label: string; title: string; why?: string }>([
  [
    'canonicalize',
    {
      label: 'Canonicalize',
      title: 'The code is put into the one shape that the later passes expect, and still computes the same.',
    },
  ],
  [
    'if-convert',
    {
      label: 'If-convert',
      title: 'A schedule has no room for a branch, so the body becomes one straight run of code.',
      why: 'Work on the path not taken is harmless: its result is dropped, or its guard turns it off.',
    },
  ],
  [
    'hardware-loops',
    { label: 'Hardware loop', title: 'The machine’s own counter takes over the loop’s test.' },
  ],
  ['select', { label: 'Select', title: 'The instructions are fitted to operations that the machine has.' }],
]);

const labelOf = (name: string): string => PASSES.get(name)?.label ?? name;

function loopName({ language, loops }: Analysis, loop: LoopAnalysis): string {
  if (language === 'graph') return 'a loop, given as a graph';
  if (language === 'llvm') return `the loop ${loop.header} of ${loop.function}`;
  // C has no labels, and the ones made up for it would mean nothing to its author.
  const siblings = loops.filter((other) => other.function === loop.function);
  return `${siblings.length > 1 ? `loop ${siblings.indexOf(loop) + 1}` : 'the loop'} of ${loop.function}`;
}

function narrateSource(analysis: Analysis, loop: LoopAnalysis): Narration {
  const title = `We start with ${loopName(analysis, loop)}, and a machine: ${analysis.machine?.name}.`;
  if (loop.status === 'declined')
    return { title, body: 'This loop cannot be pipelined. The last chapter says why.' };
  return {
    title,
    body: `One iteration has ${counted(loop.problem.ops.length, 'operation')} and, run by itself, takes ${counted(loop.unpipelined.ii, 'cycle')}. Software pipelining tries to begin the next iteration before this one has ended.`,
  };
}

export function sourceChapter(analysis: Analysis, loop: LoopAnalysis): Chapter {
  const narrate = () => narrateSource(analysis, loop);
  return {
    key: 'source',
    label: 'Source',
    heading: 'The machine',
    steps: [{ key: 'read', section: 'read', content: { kind: 'machine' }, narrate }],
  };
}

function passChapter({ name, remarks, function: fn }: PassRecord, index: number): Chapter {
  const label = labelOf(name);
  const title = PASSES.get(name)?.title ?? `The pass ${name} rewrites ${fn}.`;
  const account =
    remarks
      .slice(0, 2)
      .map(({ message }) => asSentence(message))
      .join(' ') || `The marked lines of ${fn} changed.`;
  const body = [account, PASSES.get(name)?.why].filter(Boolean).join(' ');
  return {
    key: name,
    label,
    heading: label,
    steps: [
      {
        key: 'changes',
        section: 'changes',
        content: { kind: 'pass', index },
        narrate: () => ({ title, body }),
      },
    ],
  };
}

/** A chapter for each pass that changed this loop's code, and a note on each that did not. */
export function passChapters(
  { passes }: Analysis,
  loop: LoopAnalysis,
): { chapters: Chapter[]; idle: IdlePass[] } {
  const own = [...passes.entries()].filter(
    ([, pass]) => pass.function === loop.function && (pass.loop ?? loop.id) === loop.id,
  );
  return {
    chapters: own.filter(([, { changed }]) => changed).map(([index, pass]) => passChapter(pass, index)),
    idle: own
      .filter(([, { changed }]) => changed === false)
      .map(([, { name, remarks }]) => ({
        label: labelOf(name),
        reasons: remarks.map(({ message }) => asSentence(message)),
      })),
  };
}

export function declinedChapter(analysis: Analysis, loop: DeclinedLoop): Chapter {
  const narration = {
    title: asSentence(`${loopName(analysis, loop)} is left as it is`),
    body: asSentence(loop.reason),
  };
  return {
    key: 'declined',
    label: 'Declined',
    heading: 'Declined',
    steps: [{ key: 'reason', section: 'reason', content: { kind: 'declined' }, narrate: () => narration }],
  };
}
