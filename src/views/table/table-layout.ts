import { bisector, cumsum, group, max, sum } from 'd3-array';
import {
  bandsOf,
  collapsedLines,
  everyLine,
  type Band,
  type Cell,
  type Column,
  type Line,
  type Machine,
  type Reservations,
  type ScheduledLoop,
} from '../../../wasm-free-core';
import { clamp, type Size } from '../drawing/geometry';
import { shortened, waitWordings } from '../drawing/wording';

export const HEADER_HEIGHT = 20;
/** Between one iteration and the kernel's frame. */
export const KERNEL_GAP = 7;
/** The kernel's frame and the padding inside it, above and below. */
export const KERNEL_INSET = 3;
export const ISSUE_SLOTS_WIDTH = 38;

const SCROLL_BAR = 10;
const LINE_HEIGHT = { min: 16, max: 28 };
/** When not everything fits, the kernel takes at most this share of the lines. */
const KERNEL_SHARE = 0.45;
const MAX_NOTE_NAME_LENGTH = 20;
const STAGE_NAME_WIDTH = 58;
const DRAFT_NAME_WIDTH = 18;
const MAX_DRAFT_ROWS = 64;
const CAPTION_HEIGHT = 22;
/** These go with the font sizes in table-view.css. */
const CODE_CHARACTER_WIDTH = 6.6;
const TEXT_CHARACTER_WIDTH = 5.6;
/** A chip's margins, padding and stage tag. */
const CHIP_TRIM = 34;
const COLUMN_WIDTH = { idle: 44, min: 84, wanted: 170, max: 240 };
/** Columns give up this share of their least width before the table scrolls, so that it never does for a few pixels. */
const SQUEEZE = 0.1;

export interface Span {
  readonly x: number;
  readonly width: number;
}

/** One of the two parts of the table: an iteration, or the kernel. */
export interface Part {
  readonly lines: readonly Line[];
  /** The height of its window, which scrolls. */
  readonly height: number;
  /** The line in which a cycle of the iteration is drawn. */
  lineOf(cycle: number): number;
}

export interface Note extends Span {
  readonly line: number;
  readonly text: string;
}

export interface TableLayout {
  readonly width: number;
  readonly gutter: number;
  readonly lineHeight: number;
  readonly columns: readonly Span[];
  /** Whether some operation's text does not fit its column. */
  readonly cramped: boolean;
  readonly iteration: Part;
  readonly kernel: Part;
  readonly bands: readonly Band[];
  readonly notes: readonly Note[];
}

const chipWidth = (textLength: number): number => textLength * CODE_CHARACTER_WIDTH + CHIP_TRIM;

/** Columns share the room by the length of their texts, down to a width below which the table scrolls. */
function columnSpans(columns: readonly Column[], left: number, room: number): Span[] {
  const wanted = columns.map(({ title, textLength }) => {
    const forTitle = title.length * TEXT_CHARACTER_WIDTH + 8;
    return clamp(Math.max(chipWidth(textLength), forTitle), COLUMN_WIDTH.idle, COLUMN_WIDTH.wanted);
  });
  const narrow = wanted.map((width) => Math.min(width, COLUMN_WIDTH.min));
  const fitting = Math.min(room / sum(narrow), 1);
  const least = fitting >= 1 - SQUEEZE ? narrow.map((width) => width * fitting) : narrow;
  const [allWanted, allLeast] = [sum(wanted), sum(least)];
  const widths = wanted.map((width, index) =>
    room >= allWanted
      ? Math.min(width + (room - allWanted) / columns.length, COLUMN_WIDTH.max)
      : least[index] +
        ((width - least[index]) * Math.max(room - allLeast, 0)) / Math.max(allWanted - allLeast, 1),
  );
  const ends = cumsum(widths);
  return widths.map((width, index) => ({ x: left + ends[index] - width, width }));
}

/** The widest stretch of a line that holds no cell. `cells` are in the order of their columns. */
function widestGap(cells: readonly Cell[], columns: readonly Span[], left: number, right: number): Span {
  let [widest, x] = [{ x: left, width: 0 }, left];
  for (const taken of [...cells.map(({ column }) => columns[column]), { x: right, width: 0 }]) {
    if (taken.x - x > widest.width) widest = { x, width: taken.x - x };
    x = taken.x + taken.width;
  }
  return widest;
}

const linesByStart = bisector((line: Line) => line.first);
const lineAt = (lines: readonly Line[], cycle: number): number => linesByStart.right(lines, cycle) - 1;

const isCramped = (table: Reservations, columns: readonly Span[]): boolean =>
  table.columns.some(
    ({ textLength }, index) => textLength > 0 && chipWidth(textLength) > columns[index].width + 1,
  );

function across(table: Reservations, gutter: number, box: Size): Pick<TableLayout, 'columns' | 'width'> {
  const trailer = table.issueSlots ? ISSUE_SLOTS_WIDTH : 0;
  const columns = columnSpans(table.columns, gutter, box.width - SCROLL_BAR - gutter - trailer);
  return { columns, width: Math.floor(gutter + sum(columns, (column) => column.width) + trailer) };
}

/** A draft has only the kernel's rows. Of many, those that are empty and not `kept` collapse. */
export function draftLayout(table: Reservations, ii: number, kept: Iterable<number>, box: Size): TableLayout {
  const gutter = DRAFT_NAME_WIDTH + `${ii - 1}`.length * CODE_CHARACTER_WIDTH + 10;
  const { columns, width } = across(table, gutter, box);
  const bar = width > box.width - SCROLL_BAR ? SCROLL_BAR : 0;
  const room = box.height - HEADER_HEIGHT - 2 * KERNEL_INSET - CAPTION_HEIGHT - bar;
  const rows =
    ii <= MAX_DRAFT_ROWS
      ? everyLine(0, ii)
      : collapsedLines([...table.cells.map(({ cycle }) => cycle % ii), ...kept], ii, ii);
  const lineHeight = clamp(Math.floor(room / rows.length), LINE_HEIGHT.min, LINE_HEIGHT.max);
  const kernel: Part = {
    lines: rows,
    height: clamp(room, lineHeight, rows.length * lineHeight) + bar,
    lineOf: (cycle) => lineAt(rows, cycle % ii),
  };
  const cramped = isCramped(table, columns);
  return { width, gutter, lineHeight, columns, cramped, iteration: kernel, kernel, bands: [], notes: [] };
}

export function tableLayout(
  table: Reservations,
  loop: ScheduledLoop,
  machine: Machine,
  box: Size,
): TableLayout {
  const { ii } = loop.schedule;
  const cycles = table.cells.map(({ cycle }) => cycle);
  const cycleCount = Math.max(loop.stages * ii, (max(cycles) ?? 0) + 1);
  const waits = loop.waits.filter(({ readyAt }) => readyAt >= 0);

  const gutter = STAGE_NAME_WIDTH + `${cycleCount - 1}`.length * CODE_CHARACTER_WIDTH + 10;
  const { columns, width } = across(table, gutter, box);
  const bar = width > box.width - SCROLL_BAR ? SCROLL_BAR : 0;

  const room = box.height - HEADER_HEIGHT - KERNEL_GAP - 2 * KERNEL_INSET - 2 * bar;
  const capacity = Math.max(Math.floor(room / LINE_HEIGHT.min), 2);
  const fits = cycleCount + ii <= capacity;
  const lines = fits
    ? everyLine(0, cycleCount)
    : collapsedLines([...cycles, ...waits.map(({ readyAt }) => readyAt)], cycleCount, ii);
  const rows =
    lines.length + ii <= capacity
      ? everyLine(0, ii)
      : collapsedLines(
          cycles.map((cycle) => cycle % ii),
          ii,
          ii,
        );
  const lineHeight = clamp(Math.floor(room / (lines.length + rows.length)), LINE_HEIGHT.min, LINE_HEIGHT.max);
  const rowsInView = Math.min(
    rows.length,
    Math.max(capacity - lines.length, Math.round(capacity * KERNEL_SHARE)),
  );
  const linesHeight = clamp(room - rowsInView * lineHeight, lineHeight, lines.length * lineHeight);

  const cellsByCycle = group(table.cells, ({ cycle }) => cycle);
  const notes = [...group(waits, ({ readyAt }) => readyAt)].flatMap(([cycle, [wait]]): Note[] => {
    const gap = widestGap(
      cellsByCycle.get(cycle) ?? [],
      columns,
      gutter,
      Math.max(width, box.width - SCROLL_BAR),
    );
    // The issue slots are named only when nothing else is in the way: the kernel counts them anyway.
    const others = wait.units.filter((unit) => unit !== table.issueSlots?.unit);
    const name = shortened(loop.labels[wait.op].text, MAX_NOTE_NAME_LENGTH);
    const text = waitWordings(others.length > 0 ? { ...wait, units: others } : wait, loop, machine)
      .map((why) => `${name} waits: ${why}`)
      .find(({ length }) => length * TEXT_CHARACTER_WIDTH + 8 <= gap.width);
    return text ? [{ ...gap, line: lineAt(lines, cycle), text }] : [];
  });

  return {
    width,
    gutter,
    lineHeight,
    columns,
    cramped: isCramped(table, columns),
    iteration: { lines, height: linesHeight + bar, lineOf: (cycle) => lineAt(lines, cycle) },
    kernel: {
      lines: rows,
      height: rowsInView * lineHeight + bar,
      lineOf: (cycle) => lineAt(rows, cycle % ii),
    },
    bands: bandsOf(lines, ii, loop.stages),
    notes,
  };
}
