/** Where the statements, their rows and the arrows between them stand at one step. The whole keeps its size. */
import type { ForwardingCrossing, ForwardingLoop, ForwardingRow } from '../../../wasm-free-core';
import type { ForwardingScene } from '../../story/passes/forward-op-tree';
import { clamp, type Point, type Rect, type Size } from '../drawing/geometry';

export const ROW_HEIGHT_PX = 21;
const ROW_PITCH_PX = 24;
const CHARACTER_PX = 7.3;
const PADDING_PX = 7;
const TITLE_PX = 25;
const CAPTION_PX = 18;
/** Room in a row for its margins and the tag of a copy. */
const ROW_EXTRA_PX = 62;
const ROW_CHARACTERS = { least: 14, most: 30 };
export const GUTTER_PX = 150;
const TRACKS = 5;
const TRACK_PX = 8;
const MARGIN_PX = 6;
/** How far the links of a tree bow out to the left of their rows. */
const BOW_PX = { least: 14, most: 34 };
/** What the smallest panel shows at once. */
const WINDOW: Size = { width: 1100, height: 280 };

export interface PlacedRow extends Rect {
  readonly row: ForwardingRow;
  readonly text: string;
  /** A copy that is yet to be made waits, unseen, on its original. */
  readonly waiting?: boolean;
}

export interface PlacedArm extends Rect {
  readonly label: string;
  readonly caption: string;
}

export interface PlacedStatement extends Rect {
  readonly name: string;
  readonly caption: string;
  readonly arms: readonly PlacedArm[];
}

export interface PlacedArrow {
  readonly crossing: ForwardingCrossing;
  readonly path: string;
  /** Where it leaves its statement, and where its head is. */
  readonly start: Point;
  readonly end: Point;
}

export interface ForwardingLayout extends Size {
  readonly statements: readonly PlacedStatement[];
  readonly rows: ReadonlyMap<string, PlacedRow>;
  readonly arrows: readonly PlacedArrow[];
}

export const clipped = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1)}…`;

const longest = (texts: readonly string[]): number =>
  texts.reduce((most, { length }) => Math.max(most, length), 0);

/** `copies` will all stand in this statement, and the first `made` of them do. */
function placeStatement(
  { statements }: ForwardingLoop,
  statement: number,
  corner: Point,
  copies: readonly ForwardingRow[],
  made: number,
): { box: PlacedStatement; rows: PlacedRow[] } {
  const { name, blocks } = statements[statement];
  const texts = [...blocks.flatMap((block) => block.rows), ...copies].map(({ text }) => text);
  const conditions = blocks.map(({ condition }) => condition ?? '');
  const characters = clamp(longest([...texts, ...conditions]), ROW_CHARACTERS.least, ROW_CHARACTERS.most);
  const width = Math.ceil(characters * CHARACTER_PX) + ROW_EXTRA_PX + 2 * PADDING_PX;
  const rows: PlacedRow[] = [];
  let y = corner.y + TITLE_PX;
  const inset = (depth: number): { x: number; width: number } => ({
    x: corner.x + depth * PADDING_PX,
    width: width - 2 * depth * PADDING_PX,
  });
  const stack = (list: readonly ForwardingRow[], depth: number): void => {
    for (const row of list) {
      rows.push({ row, text: clipped(row.text, characters), y, height: ROW_HEIGHT_PX, ...inset(depth) });
      y += ROW_PITCH_PX;
    }
  };

  const [entry, ...inner] = blocks;
  stack(
    [
      ...entry.rows.filter(({ phi }) => phi),
      ...copies.slice(0, made),
      ...entry.rows.filter(({ phi }) => !phi),
    ],
    1,
  );
  const arms = inner.map(({ label, condition, rows: list }): PlacedArm => {
    const top = y;
    y += CAPTION_PX;
    stack(list, 2);
    y += 4;
    return {
      label,
      caption: clipped(condition ?? 'where paths meet', characters + 4),
      y: top,
      height: y - top - 3,
      ...inset(1),
    };
  });
  const caption = inner.length > 0 ? 'region' : 'block';
  const height = y - corner.y + PADDING_PX - 3;
  const title =
    entry.condition === undefined ? caption : clipped(`${caption}, ${entry.condition}`, characters + 6);
  return { box: { name, caption: title, arms, ...corner, width, height }, rows };
}

const middleOf = ({ y, height }: Rect): number => y + height / 2;

/** An arrow turns only in the gutters, and passes over the top of any statement in between. */
function placeArrow(
  crossing: ForwardingCrossing,
  index: number,
  boxes: readonly Rect[],
  rows: ReadonlyMap<string, Rect>,
): PlacedArrow {
  const [from, to] = [boxes[crossing.from], boxes[crossing.to]];
  const source = rows.get(crossing.value) ?? from;
  const target = rows.get(crossing.reader ?? '') ?? { ...to, height: TITLE_PX };
  const start = { x: from.x + from.width, y: middleOf(source) };
  const end = { x: target.x - 1, y: middleOf(target) };
  const track = (index % TRACKS) * TRACK_PX;
  const down = to.x - 18 - track;
  const over =
    crossing.to > crossing.from + 1 ? `H${start.x + GUTTER_PX - 22 - track}V${MARGIN_PX + track / 2}` : '';
  return {
    crossing,
    start,
    end,
    path: `M${source.x + source.width} ${start.y}${over}H${down}V${end.y}H${end.x - 6}`,
  };
}

export function layOut({ loop, decided }: Pick<ForwardingScene, 'loop' | 'decided'>): ForwardingLayout {
  const { crossings } = loop;
  const arriving = loop.statements.map(() => ({ copies: [] as ForwardingRow[], made: 0 }));
  for (const [index, { to, copies }] of crossings.entries()) {
    arriving[to].copies.push(...copies.map(({ row }) => row));
    if (index < decided) arriving[to].made += copies.length;
  }
  const top = MARGIN_PX + (crossings.some(({ from, to }) => to > from + 1) ? (TRACKS * TRACK_PX) / 2 + 4 : 0);
  const rows = new Map<string, PlacedRow>();
  let [x, bottom] = [BOW_PX.most, 0];
  const statements = arriving.map(({ copies, made }, statement) => {
    const placed = placeStatement(loop, statement, { x, y: top }, copies, made);
    for (const each of placed.rows) rows.set(each.row.id, each);
    x += placed.box.width + GUTTER_PX;
    bottom = Math.max(bottom, top + placed.box.height + (copies.length - made) * ROW_PITCH_PX);
    return placed.box;
  });
  for (const { copies } of crossings.slice(decided))
    for (const { row, original, store } of copies) {
      const origin = rows.get(store ?? original);
      if (origin) rows.set(row.id, { ...origin, row, waiting: true });
    }
  const arrows = crossings.map((crossing, index) => placeArrow(crossing, index, statements, rows));
  return { statements, rows, arrows, width: x - GUTTER_PX + BOW_PX.most, height: bottom + MARGIN_PX };
}

/** The curve from an operand's row down to its user's, in one statement. */
export function linkPath(
  { rows }: ForwardingLayout,
  [from, to]: readonly [string, string],
): string | undefined {
  const [operand, user] = [rows.get(from), rows.get(to)];
  if (!operand || !user || Math.abs(user.x - operand.x) > PADDING_PX) return undefined;
  const [top, bottom] = [middleOf(operand) + 3, middleOf(user) - 3];
  const bow = operand.x - PADDING_PX - clamp((bottom - top) / 3, BOW_PX.least, BOW_PX.most);
  return `M${operand.x} ${top}C${bow} ${top} ${bow} ${bottom} ${user.x} ${bottom}`;
}

function union(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** The first of these rows, and as many of the others as can be seen together with it. */
export function focusOn({ rows }: ForwardingLayout, ids: readonly string[]): Rect {
  const [first = { x: 0, y: 0, width: 1, height: 1 }, ...others]: Rect[] = ids.flatMap((id) => {
    const row = rows.get(id);
    return row
      ? { x: row.x, y: row.y - TITLE_PX, width: row.width + GUTTER_PX, height: row.height + TITLE_PX }
      : [];
  });
  return others.reduce((focus, rect) => {
    const wider = union(focus, rect);
    return wider.width <= WINDOW.width && wider.height <= WINDOW.height ? wider : focus;
  }, first);
}
