/** Chooses how a stage's operations read in a given room: in full, by their nouns, by their number, or at worst as a dot each. */
import type { OperationLabel } from '../../../wasm-free-core';
import { shortened } from '../drawing/wording';

/** In characters of a fixed-width font. */
export interface Room {
  readonly columns: number;
  readonly lines: number;
}

export interface Word {
  /** Absent for the count of those left out. */
  readonly op?: number;
  readonly text: string;
  readonly line: number;
  readonly column: number;
}

const DOT = '•';
const SHORTEST_NOUN = 4;

/** Undefined if they do not all fit. */
function flow(
  items: readonly Pick<Word, 'op' | 'text'>[],
  room: Room,
  separator: string,
): Word[] | undefined {
  const words: Word[] = [];
  let [line, column] = [0, 0];
  for (const [index, { op, text: bare }] of items.entries()) {
    const text = items[index + 1]?.op === undefined ? bare : bare + separator;
    if (column > 0 && column + text.length > room.columns) [line, column] = [line + 1, 0];
    if (line >= room.lines || text.length > room.columns) return undefined;
    words.push({ op, text, line, column });
    column += text.length + (bare === DOT ? 0 : 1);
  }
  return words;
}

/** Of the `wanted` operations, the first that would be left out takes the last place. */
export function fitOperations(
  ops: readonly number[],
  labels: readonly OperationLabel[],
  room: Room,
  wanted: readonly (number | undefined)[] = [],
): Word[] {
  const noun = (op: number): string => labels[op].noun;
  const places = wanted.map((op) => (op === undefined ? -1 : ops.indexOf(op)));
  const some = (count: number, say: (op: number) => string, separator: string): Word[] | undefined => {
    const shown = ops.slice(0, count);
    const missed = places.find((place) => place >= count);
    const items = (missed === undefined ? shown : shown.with(-1, ops[missed])).map((op) => ({
      op,
      text: say(op),
    }));
    return flow(count < ops.length ? [...items, { text: `+${ops.length - count}` }] : items, room, separator);
  };
  const most = (say: (op: number) => string, separator: string): Word[] | undefined => {
    for (let count = Math.min(ops.length, room.columns * room.lines); count > 0; count--) {
      const words = some(count, say, separator);
      if (words) return words;
    }
    return undefined;
  };
  const gist = (): Word[] | undefined => {
    const op = ops.at(places.find((place) => place >= 0) ?? 0);
    if (op === undefined) return [];
    return flow([{ op, text: ops.length > 1 ? `${ops.length} ops` : noun(op) }], room, '');
  };
  const cut = room.columns - (ops.length > 1 ? `+${ops.length - 1}`.length + 1 : 0);
  return (
    (ops.length <= room.columns * room.lines ? some(ops.length, (op) => labels[op].text, ',') : undefined) ??
    (cut >= SHORTEST_NOUN
      ? most((op) => shortened(noun(op), ops.length > 2 ? cut : room.columns), ',')
      : undefined) ??
    gist() ??
    most(() => DOT, '') ??
    []
  );
}

/** `multiply`, `load ×2`, `5 ops`. */
export function gistOf(ops: readonly number[], labels: readonly OperationLabel[], length: number): string {
  const nouns = [...new Set(ops.map((op) => labels[op].noun))];
  if (ops.length <= 1) return shortened(nouns.at(0) ?? 'empty', length);
  const repeated = `${nouns[0]} ×${ops.length}`;
  return nouns.length === 1 && repeated.length <= length ? repeated : `${ops.length} ops`;
}
