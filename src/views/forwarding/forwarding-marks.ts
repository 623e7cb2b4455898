/** What stands out at one step: the tree, its copies, the write in the way, and what the sweep took. */
import type { ForwardingCrossing, ForwardingRefusal, ForwardingRow } from '../../../wasm-free-core';
import type { ForwardingScene } from '../../story/passes/forward-op-tree';

export type RowMark = 'tree' | 'copy' | 'fresh' | 'obstacle' | 'wrong' | 'swept';
export type ArrowMark = 'hidden' | 'open' | 'current' | 'refused' | 'kept' | 'leaving';

export interface Marks {
  readonly rows: ReadonlyMap<string, RowMark>;
  /** By the id of a copy: how it came. */
  readonly tags: ReadonlyMap<string, string>;
  /** A few words that point at a row. */
  readonly callout?: { readonly row: string; readonly text: string };
  /** The rows to keep in view, the most important first. */
  readonly subjects: readonly string[];
}

const OBSTACLES: Record<ForwardingRefusal['why'], string> = {
  write: 'may change',
  phi: 'a phi stops the tree',
  effect: 'not safe to repeat',
  size: 'tree too large',
  distance: 'too many writes',
};

function calloutOf({ refusal, copies }: ForwardingCrossing): Marks['callout'] {
  if (refusal)
    return {
      row: refusal.write ?? refusal.at,
      text: `${OBSTACLES[refusal.why]} ${refusal.cell ?? ''}`.trim(),
    };
  const wrong = copies.find(({ past }) => past !== undefined);
  return wrong?.past === undefined
    ? undefined
    : { row: wrong.past, text: `${OBSTACLES.write} ${wrong.cell}` };
}

export function marksOf({ loop, phase, decided, current }: ForwardingScene): Marks {
  const rows = new Map<string, RowMark>();
  const made = loop.crossings.slice(0, decided).flatMap(({ copies }) => copies);
  const fresh = new Set(current?.copies);
  for (const id of current?.tree ?? []) rows.set(id, 'tree');
  for (const { store } of fresh) if (store !== undefined) rows.set(store, 'tree');
  for (const copy of made)
    rows.set(copy.row.id, copy.past === undefined ? (fresh.has(copy) ? 'fresh' : 'copy') : 'wrong');
  if (phase === 'sweep') for (const id of loop.swept) rows.set(id, 'swept');
  const callout = current && phase === 'verdict' ? calloutOf(current) : undefined;
  if (callout) rows.set(callout.row, 'obstacle');

  const about = current ?? loop.crossings[phase === 'batch' ? decided - 1 : 0];
  const arrived = phase === 'verdict' || phase === 'batch' ? about.copies.map(({ row }) => row.id) : [];
  const subjects = [callout?.row, ...arrived.toReversed(), about.value, ...about.tree, about.reader];
  return {
    rows,
    tags: new Map(made.map(({ row, how }) => [row.id, how === 'reload' ? how : 'copy'])),
    callout,
    subjects:
      phase === 'statements' ? [] : phase === 'sweep' ? loop.swept : subjects.flatMap((id) => id ?? []),
  };
}

/** The edges of the tree in hand, each from an operand to its user: among the originals, and then among the copies. */
export function treeLinks({ loop, phase, current }: ForwardingScene): (readonly [string, string])[] {
  if (!current) return [];
  const tree = new Set(current.tree);
  const linksAmong = (rows: readonly ForwardingRow[]): (readonly [string, string])[] => {
    const ids = new Set(rows.map(({ id }) => id));
    return rows.flatMap(({ id, reads }) =>
      [...new Set(reads)].filter((read) => ids.has(read)).map((read) => [read, id] as const),
    );
  };
  const rows = loop.statements.flatMap(({ blocks }) => blocks.flatMap((block) => block.rows));
  const originals = linksAmong(rows.filter(({ id, phi }) => !phi && tree.has(id)));
  if (phase !== 'verdict' || current.refusal) return originals;
  const copies = loop.crossings
    .flatMap(({ to, copies: made }) => (to === current.to ? made : []))
    .filter(({ original }) => tree.has(original));
  const root = copies.find(({ original }) => original === current.value);
  const use = root && current.reader !== undefined ? [[root.row.id, current.reader] as const] : [];
  return [...originals, ...linksAmong(copies.map(({ row }) => row)), ...use];
}

export function arrowMark({ loop, phase, decided, current }: ForwardingScene, index: number): ArrowMark {
  const crossing = loop.crossings[index];
  if (phase === 'statements') return 'hidden';
  if (index >= decided) return crossing === current || phase === 'crossings' ? 'current' : 'open';
  if (crossing.refusal) return crossing === current ? 'refused' : 'kept';
  return crossing === current ? 'leaving' : 'hidden';
}
