/** The lanes of a vector loop for a chosen number of elements, from what tail predication found out about it. */
import type { MaskDecision } from '../../../wasm-free-core';

/** How a loop walks over its elements. */
export interface Walk {
  readonly lanes: number;
  readonly start: number;
  readonly step: number;
  /** Trips beyond those that the elements need. */
  readonly surplus: number;
  /** The numbers of elements that can be chosen. They are all one for a constant. */
  readonly least: number;
  readonly usual: number;
  readonly most: number;
}

export interface LaneRow {
  readonly iteration: number;
  readonly index: number;
  /** How many lanes the lane mask switches on. */
  readonly before: number;
  /** The count that a vctp is given. It has no sign, so a negative one stands for a huge one. */
  readonly left: number;
  /** How many lanes the vctp switches on. */
  readonly after: number;
}

export interface PassRow {
  readonly block: 'prolog' | 'kernel' | 'epilog';
  /** Of the prolog or the epilog, or of the pass through the kernel. */
  readonly number: number;
  /** For each stage, the iteration that it works on here. */
  readonly work: readonly (LaneRow | undefined)[];
  readonly lastOfKernel: boolean;
}

const MOST_ROWS = 6;
const MOST_LANES = 16;

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** A long run is shown by its first two trips and its last two. */
const sample = (count: number): number[] => (count <= MOST_ROWS ? upTo(count) : [0, 1, count - 2, count - 1]);

/** Usually the last vector is partial, and the kernel of `stages` stages runs twice. */
export function plainWalk(lanes: number, stages: number, start = 0, step = lanes): Walk {
  const trips = Math.max(3, stages + 1);
  return {
    lanes,
    start,
    step,
    surplus: 0,
    least: start + 1,
    usual: start + (trips - 1) * step + Math.ceil(lanes / 2),
    most: start + Math.max(MOST_ROWS - 1, trips) * step,
  };
}

/** Absent if too little is known to draw the lanes. A start that is no constant is taken to be 0. */
export function walkOf(
  { lanes, elements, induction, surplusTrips }: MaskDecision,
  stages: number,
): Walk | undefined {
  if (!elements || !induction || induction.step <= 0 || lanes > MOST_LANES) return undefined;
  const walk = {
    ...plainWalk(lanes, stages, induction.start.value ?? 0, induction.step),
    surplus: surplusTrips ?? 0,
  };
  const { value } = elements;
  return value === undefined ? walk : { ...walk, least: value, usual: value, most: value };
}

export const elementsOf = ({ least, usual, most }: Walk, chosen: number | undefined): number =>
  Math.min(most, Math.max(least, chosen ?? usual));

export const tripsOf = ({ start, step, surplus }: Walk, elements: number): number =>
  Math.max(1, Math.ceil((elements - start) / step) + surplus);

export function laneRow({ lanes, start, step }: Walk, elements: number, iteration: number): LaneRow {
  const index = start + iteration * step;
  const left = elements - start - iteration * lanes;
  const before = Math.min(lanes, Math.max(0, elements - index));
  return { iteration, index, before, left, after: left < 0 ? lanes : Math.min(lanes, left) };
}

export const lastRow = (walk: Walk, elements: number): LaneRow =>
  laneRow(walk, elements, tripsOf(walk, elements) - 1);

export const laneRows = (walk: Walk, elements: number): LaneRow[] =>
  sample(tripsOf(walk, elements)).map((iteration) => laneRow(walk, elements, iteration));

/** The blocks that run, in order. Each epilog finishes one iteration, as the peeling leaves them. */
export function passRows(walk: Walk, elements: number, stages: number): PassRow[] {
  const [trips, ramp] = [tripsOf(walk, elements), stages - 1];
  const kernelPasses = Math.max(0, trips - ramp);
  const row = (block: PassRow['block'], number: number, iterationIn: (stage: number) => number): PassRow => ({
    block,
    number,
    work: upTo(stages).map((stage) =>
      iterationIn(stage) < 0 ? undefined : laneRow(walk, elements, iterationIn(stage)),
    ),
    lastOfKernel: block === 'kernel' && number === kernelPasses - 1,
  });
  return [
    ...upTo(Math.min(ramp, trips)).map((prolog) => row('prolog', prolog, (stage) => prolog - stage)),
    ...sample(kernelPasses).map((pass) => row('kernel', pass, (stage) => ramp + pass - stage)),
    ...upTo(ramp)
      .filter((epilog) => trips - ramp + epilog >= 0)
      .map((epilog) =>
        row('epilog', epilog, (stage) => (stage >= ramp - epilog ? trips - ramp + epilog : -1)),
      ),
  ];
}
