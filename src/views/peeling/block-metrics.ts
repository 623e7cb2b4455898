/** The sizes of the Blocks drawing. They follow the box and the number of stages, and stay put from step to step. */
import type { Size } from '../drawing/geometry';

export interface BlockMetrics {
  readonly blockWidth: number;
  /** Of the loop or the kernel, while nothing has been peeled off it. */
  readonly loneWidth: number;
  readonly gap: number;
  /** Where the blocks begin, below the short trips. */
  readonly top: number;
  readonly header: number;
  /** Each stage has a row of its own, in every block. */
  readonly rowPitch: number;
  readonly cardHeight: number;
  readonly blockHeight: number;
  readonly height: number;
  readonly lanePitch: number;
  /** Whether every short trip has an arc. If not, each has a chip, and only one has an arc. */
  readonly hasAllLanes: boolean;
}

export const MARGIN = 8;
export const SLIM_WIDTH = 22;
export const CARD_INSET = 4;
export const CODE_WIDTH = 470;
export const CHIP_HEIGHT = 16;
/** From this height on, a card has a line for its name and another for its operations. */
export const TWO_LINE_CARD = 27;

const ROOMY_BOX = 290;
/** Up to this many stages the drawing keeps every arc and two lines to a card, and would rather shrink a little. */
const ALWAYS_IN_FULL = 4;
const TWO_LINE_PITCH = TWO_LINE_CARD + 3;

export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

export function blockMetrics(box: Size, stages: number): BlockMetrics {
  const isRoomy = box.height >= ROOMY_BOX;
  const [lanePitch, header, foot] = isRoomy ? [21, 26, 28] : [15, 20, 19];
  const pitchBelow = (top: number): number => Math.floor((box.height - top - header - foot - 1) / stages);
  const lanesHeight = Math.max((stages - 1) * lanePitch + 7, 2 * lanePitch);
  const hasAllLanes = stages <= ALWAYS_IN_FULL || pitchBelow(lanesHeight) >= TWO_LINE_PITCH;
  const top = hasAllLanes ? lanesHeight : lanePitch + CHIP_HEIGHT + 10;
  const rowPitch = clamp(pitchBelow(top), hasAllLanes ? TWO_LINE_PITCH : 14, stages === 1 ? 130 : 84);
  const blockHeight = header + stages * rowPitch + 1;

  const blocks = 2 * stages - 1;
  const gap = clamp(Math.round(box.width / blocks / 10), 14, 40);
  const free = box.width - 2 * (MARGIN + SLIM_WIDTH) - (blocks + 1) * gap;
  const blockWidth = clamp(Math.floor(free / blocks), 84, 260);
  return {
    blockWidth,
    loneWidth: clamp(box.width - 2 * (MARGIN + SLIM_WIDTH + gap), blockWidth, 440),
    gap,
    top,
    header,
    rowPitch,
    cardHeight: rowPitch - (rowPitch >= 40 ? 5 : rowPitch >= 24 ? 3 : 2),
    blockHeight,
    height: top + blockHeight + foot,
    lanePitch,
    hasAllLanes,
  };
}
