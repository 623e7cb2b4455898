import { diffArrays } from 'diff';

export interface DiffLine {
  readonly change: 'same' | 'added' | 'removed' | 'skipped';
  readonly text: string;
}

/** Unchanged lines that are kept on each side of a change. */
const CONTEXT = 4;
/** Past this many edits, finding the shortest diff would stall the page, and nobody would read it. */
const MOST_EDITS = 1000;

const linesOf = (text: string): string[] => text.trimEnd().split('\n');

const marked = (change: DiffLine['change'], lines: readonly string[]): DiffLine[] =>
  lines.map((text) => ({ change, text }));

export function diffLines(before: string, after: string): DiffLine[] {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(old, fresh, { maxEditLength: MOST_EDITS });
  if (!parts) return [...marked('removed', old), ...marked('added', fresh)];
  return parts.flatMap(({ added, removed, value }, index) => {
    if (added || removed) return marked(added ? 'added' : 'removed', value);
    const head = index === 0 ? 0 : CONTEXT;
    const tail = index === parts.length - 1 ? 0 : CONTEXT;
    const hidden = value.length - head - tail;
    if (hidden < 3) return marked('same', value);
    return [
      ...marked('same', value.slice(0, head)),
      ...marked('skipped', [`${hidden} unchanged lines`]),
      ...marked('same', value.slice(head + hidden)),
    ];
  });
}
