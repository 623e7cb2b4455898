import { range } from 'd3-array';
import { scaleLinear, type ScaleLinear } from 'd3-scale';
import { cyclesOfRun, type RunShape } from '../../../wasm-free-core';
import type { Size } from '../drawing/geometry';

export interface PlotPoint {
  readonly trips: number;
  readonly pipelined: number;
  readonly plain: number;
}

export interface PlotLayout {
  readonly x: ScaleLinear<number, number>;
  readonly y: ScaleLinear<number, number>;
  /** For n = 1, 2, … */
  readonly points: readonly PlotPoint[];
  /** The heights of the names at the ends of the two lines, kept apart. */
  readonly names: { readonly pipelined: number; readonly plain: number };
}

const MARGIN = { top: 24, right: 96, bottom: 24, left: 54 };
const NAME_HEIGHT = 15;
const FEWEST_TRIPS = 12;

export const pointAt = (shape: RunShape, trips: number): PlotPoint => ({
  trips,
  pipelined: cyclesOfRun(shape, trips),
  plain: trips * shape.plainCycles,
});

/** The axis goes well past the break-even, and grows in doublings so that it holds still while n is dragged. */
export function layOutPlot(shape: RunShape, trips: number, even: number | undefined, box: Size): PlotLayout {
  const least = Math.max(FEWEST_TRIPS, 2 * (even ?? 0));
  const most = least * 2 ** Math.max(0, Math.ceil(Math.log2(trips / least)));
  const points = range(1, most + 1).map((count) => pointAt(shape, count));
  const last = points[most - 1];
  const x = scaleLinear([0, most], [MARGIN.left, box.width - MARGIN.right]);
  const y = scaleLinear(
    [0, Math.max(last.plain, last.pipelined)],
    [box.height - MARGIN.bottom, MARGIN.top],
  ).nice();
  const gap = y(last.pipelined) - y(last.plain);
  const push = (Math.max(0, NAME_HEIGHT - Math.abs(gap)) / 2) * (gap < 0 ? -1 : 1);
  return { x, y, points, names: { pipelined: y(last.pipelined) + push, plain: y(last.plain) - push } };
}
