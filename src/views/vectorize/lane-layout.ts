/** Where the cells of a row stand, in hundredths of its width: apart as iterations, or side by side as lanes. */

const MOST_COLUMNS = 8;
/** The share of a column that its cell fills. The rest is the gap that closes. */
const FILL = 0.8;

export interface Slot {
  readonly left: number;
  readonly width: number;
}

/** The lanes that get a column. `undefined` stands for those that are left out. */
export function shownLanes(lanes: number): (number | undefined)[] {
  const first = Array.from({ length: Math.min(lanes, MOST_COLUMNS) }, (_, lane) => lane);
  return lanes <= MOST_COLUMNS ? first : [...first.slice(0, -2), undefined, lanes - 1];
}

export function slotOf(column: number, columns: number, merged: boolean): Slot {
  const pitch = 100 / columns;
  const width = pitch * FILL;
  const left = merged ? (100 - columns * width) / 2 + column * width : column * pitch + (pitch - width) / 2;
  return { left, width };
}

export const middleOf = ({ left, width }: Slot): number => left + width / 2;

/** The pairs of columns whose lanes are `distance` apart. */
export const columnsApart = (lanes: readonly (number | undefined)[], distance: number): [number, number][] =>
  lanes.flatMap((lane, from): [number, number][] => {
    const to = lane === undefined ? -1 : lanes.indexOf(lane + distance);
    return to < 0 ? [] : [[from, to]];
  });
