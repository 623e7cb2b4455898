/** The chapters before there is a graph: the source, and the passes from IR to IR. */
import type { Analysis, DeclinedLoop, LoopAnalysis, PassRecord } from '../../wasm-free-core';
import { counted } from '../views/drawing/wording';
import type { Chapter, IdlePass, Narration } from './step';
import { asSentence } from './words';

const PASSES = new Map([
  [
    'if-convert',
    { label: 'If-convert', title: 'Branches inside the body give way to one straight run of code.' },
  ],
  [
    'canonicalize',
    { label: 'Loop form', title: 'The loop is put into the shape that the later passes expect.' },
  ],
  [
    'hardware-loops',
    { label: 'Hardware loop', title: 'The machine’s own counter takes over the loop’s test.' },
  ],
  ['select', { label: 'Select', title: 'The instructions are fitted to operations that the machine has.' }],
]);

const labelOf = (name: string): string => PASSES.get(name)?.label ?? name;

function narrateSource({ language, machine }: Analysis, loop: LoopAnalysis): Narration {
  const subject =
    language === 'graph' ? 'a loop, given as a graph' : `the loop ${loop.header} of ${loop.function}`;
  const title = `We start with ${subject}, and a machine: ${machine?.name}.`;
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
  const body =
    remarks
      .slice(0, 2)
      .map(({ message }) => asSentence(message))
      .join(' ') || `The marked lines of ${fn} changed.`;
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

export function declinedChapter(loop: DeclinedLoop): Chapter {
  const narration = {
    title: `The loop ${loop.header} of ${loop.function} is left as it is.`,
    body: asSentence(loop.reason),
  };
  return {
    key: 'declined',
    label: 'Declined',
    heading: 'Declined',
    steps: [{ key: 'reason', section: 'reason', content: { kind: 'declined' }, narrate: () => narration }],
  };
}
