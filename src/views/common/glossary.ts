import { entry } from './terms/entry';
import { forwardOpTreeTerms } from './terms/forward-op-tree';
import { hardwareLoopsTerms } from './terms/hardware-loops';
import { orderTerms } from './terms/order';
import { placementTerms } from './terms/placement';
import { tailPredicationTerms } from './terms/tail-predication';
import { vectorizeTerms } from './terms/vectorize';

export const GLOSSARY = {
  ii: entry(
    'II, the initiation interval',
    /\bII\b/,
    'The cycles between the start of one iteration and the start of the next. Smaller is faster.',
  ),
  stage: entry(
    'Stage',
    /\bstages?\b/i,
    'A slice of one iteration, II cycles long. Different stages of different iterations run side by side.',
  ),
  maxLive: entry(
    'MaxLive',
    /\bMaxLive\b/,
    'The most registers that are in use at once, in any cycle of the kernel. No allocation can do with fewer.',
  ),
  kernel: entry(
    'Kernel',
    /\bkernel\b/i,
    'The new loop body. One pass takes II cycles and runs every stage, each for a different iteration.',
  ),
  prolog: entry(
    'Prolog',
    /\bprologs?\b(?! \d)/i,
    'Code before the kernel that fills the pipeline. Each prolog begins one more iteration.',
  ),
  epilog: entry(
    'Epilog',
    /\bepilogs?\b(?! \d)/i,
    'Code after the kernel that drains the pipeline: it finishes the iterations still under way.',
  ),
  resMii: entry(
    'ResMII, the resource bound',
    /\bResMII\b/,
    'The least II that the units allow: what one iteration asks of the busiest unit, over how many of it there are, rounded up.',
  ),
  recMii: entry(
    'RecMII, the recurrence bound',
    /\bRecMII\b/,
    'The least II that the dependences allow: the latency around the slowest recurrence over its distance, rounded up.',
  ),
  latency: entry(
    'Latency',
    /\blatenc(?:y|ies)\b/i,
    'The cycles that must pass after an operation issues before one that depends on it may issue.',
  ),
  distance: entry(
    'Distance',
    /\bdistance\b/i,
    'How many iterations a dependence crosses. 0 stays within an iteration; 1 reaches the next.',
  ),
  recurrence: entry(
    'Recurrence',
    /\brecurrences?\b/i,
    'A cycle of dependences: an operation needs, perhaps through others, its own result from an earlier iteration.',
  ),
  'trip-count': entry('Trip count', /\btrip counts?\b/i, 'How many iterations the loop runs, written n.'),
  'short-trip': entry(
    'Short trip',
    /\bshort trips?\b/i,
    'A run with fewer iterations than there are stages. It never reaches the kernel.',
  ),
  phi: entry(
    'Phi',
    /\bphis?\b/i,
    'An instruction that picks its value by the way its block was entered. Phis carry values from one iteration, or block, to the next.',
  ),
  peeling: entry(
    'Peeling',
    /\bpeeling\b/i,
    'Copying the kernel in front of or behind itself, and keeping only the stages that have work to do there.',
  ),
  'hardware-loop': entry(
    'Hardware loop',
    /\bhardware loops?\b/i,
    'A counter in the processor repeats the body, so that the loop needs no compare and no branch of its own.',
  ),
  optimal: entry(
    'Optimal',
    /\boptimal\b/i,
    'It is proved that no schedule of these operations on this machine has a smaller II.',
  ),
  asap: entry(
    'ASAP, as soon as possible',
    /\bASAP\b/,
    'The first cycle in which an operation could issue if units were unlimited.',
  ),
  alap: entry(
    'ALAP, as late as possible',
    /\bALAP\b/,
    'The last cycle in which an operation could issue without making the iteration longer.',
  ),
  mobility: entry(
    'Mobility',
    /\bmobility\b/i,
    'ALAP minus ASAP: how far an operation can slide. 0 means that it is on a longest path.',
  ),
  depth: entry(
    'Depth',
    /\bdepth\b/i,
    'The latency of the longest path that leads to an operation within one iteration.',
  ),
  height: entry(
    'Height',
    /\bheight\b/i,
    'The latency of the longest path that leads away from an operation within one iteration.',
  ),
  sideExit: entry(
    'Side exit',
    /\bside exits?\b/i,
    'A way out of the loop that depends on its data, such as a break. Nobody knows beforehand in which iteration it is taken.',
  ),
  sideEpilog: entry(
    'Side epilog',
    /\bside epilogs?\b(?! \d)/i,
    'When an iteration leaves by a side exit, this block finishes the older iterations that are still in the pipeline.',
  ),
  nonFaulting: entry(
    'Non-faulting load',
    /\bnon-faulting loads?\b/i,
    'A load that gives a dummy value instead of a fault if its address is bad, so it may run before it is known to be needed.',
  ),
  preheader: entry(
    'Preheader',
    /\bpreheaders?\b/i,
    'The one block from which a loop is entered. It runs once, so the loop’s set-up goes there.',
  ),
  latch: entry(
    'Latch',
    /\blatch(?:es)?\b/i,
    'The block that ends an iteration, and branches back to the top of the loop.',
  ),
  postIncrement: entry(
    'Post-increment',
    /\bpost-increment(?:s|ed)?\b/i,
    'A load or store that also steps its pointer after using it, as *p++ does, so that the step needs no operation of its own.',
  ),
  superblock: entry(
    'Superblock',
    /\bsuperblocks?\b/i,
    'A straight run of code that is entered only at its top, but may be left part of the way down, by side exits.',
  ),
  ...forwardOpTreeTerms,
  ...vectorizeTerms,
  ...hardwareLoopsTerms,
  ...tailPredicationTerms,
  ...orderTerms,
  ...placementTerms,
} as const;

export type TermName = keyof typeof GLOSSARY;

export interface Phrase {
  readonly text: string;
  readonly term?: TermName;
}

/** Cuts a sentence around the first mention of each term. Quotations hold the user's names, not our terms. */
export function findTerms(sentence: string): Phrase[] {
  const unquoted = sentence.replace(/“[^”]*”|"[^"]*"/g, (quotation) => ' '.repeat(quotation.length));
  const mentions = (Object.keys(GLOSSARY) as TermName[])
    .flatMap((term) => {
      const match = GLOSSARY[term].spelling.exec(unquoted);
      return match ? [{ term, start: match.index, text: match[0] }] : [];
    })
    .sort((a, b) => a.start - b.start);
  const phrases: Phrase[] = [];
  let done = 0;
  for (const { term, start, text } of mentions) {
    // "epilog" inside "side epilog" is already explained.
    if (start < done) continue;
    phrases.push({ text: sentence.slice(done, start) }, { text, term });
    done = start + text.length;
  }
  return [...phrases, { text: sentence.slice(done) }].filter(({ text }) => text !== '');
}
