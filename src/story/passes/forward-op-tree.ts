/** The chapter of forward-op-tree: the statements, what crosses between them, each decision, and the sweep. */
import type { ForwardingCrossing, ForwardingLoop, ForwardingTrace } from '../../../wasm-free-core';
import type { Narration } from '../step';
import { ForwardingWords } from './forward-op-tree-words';
import type { PassStep, PassSteps } from './pass-story';

export interface ForwardingScene {
  readonly loop: ForwardingLoop;
  readonly phase: 'statements' | 'crossings' | 'tree' | 'verdict' | 'batch' | 'sweep';
  /** How many of the crossings have been decided. */
  readonly decided: number;
  /** The crossing that the step is about. */
  readonly current?: ForwardingCrossing;
}

/** Up to this many crossings each have a step. Of more, only the first of each kind has. */
const MOST_TOLD = 4;

function kindOf({ refusal, copies }: ForwardingCrossing): string {
  if (refusal) return refusal.why;
  if (copies.some(({ past }) => past !== undefined)) return 'mistake';
  return ['reload', 'load'].find((kind) => copies.some(({ how }) => how === kind)) ?? 'copy';
}

/** Whether a write stands in the way of its tree, heeded or not. */
export const meetsWrite = (crossing: ForwardingCrossing): boolean =>
  ['write', 'mistake'].includes(kindOf(crossing));

export const forwardOpTreeSteps: PassSteps<ForwardingTrace, ForwardingScene> = (trace, setting) => {
  const loop = trace.loops.find(({ header }) => header === setting.loop.header);
  if (!loop) return [];
  const { crossings } = loop;
  const kinds = crossings.map(kindOf);
  const firstForwarded = crossings.findIndex(({ refusal }) => !refusal);
  // That a sum stays where it is teaches nothing; that a write pins a load does.
  if (firstForwarded < 0 && !crossings.some(meetsWrite)) return [];

  const words = new ForwardingWords(loop);
  const steps: PassStep<ForwardingScene>[] = [];
  const add = (
    key: string,
    section: string,
    scene: Omit<ForwardingScene, 'loop'>,
    narrate: () => Narration,
  ): void => void steps.push({ key, section, scene: { loop, ...scene }, narrate });
  add('statements', 'statements', { phase: 'statements', decided: 0 }, () => words.statements());
  add('crossings', 'statements', { phase: 'crossings', decided: 0 }, () => words.crossings());

  let told = 0;
  const catchUp = (decided: number): void => {
    const batch = crossings.slice(told, decided);
    if (batch.length > 0)
      add(`more-${told + 1}`, 'trees', { phase: 'batch', decided }, () => words.batch(batch));
  };
  for (const [index, current] of crossings.entries()) {
    if (crossings.length > MOST_TOLD && kinds.indexOf(kinds[index]) < index) continue;
    catchUp(index);
    const name = `${current.value}-to-${loop.statements[current.to].name}`;
    if (index === firstForwarded)
      add(`tree-${name}`, 'trees', { phase: 'tree', decided: index, current }, () => words.tree(current));
    told = index + 1;
    add(`verdict-${name}`, 'trees', { phase: 'verdict', decided: told, current }, () =>
      words.verdict(current),
    );
  }
  catchUp(crossings.length);
  if (firstForwarded >= 0)
    add('sweep', 'sweep', { phase: 'sweep', decided: crossings.length }, () => words.sweep());
  return steps;
};
