/**
 * What a run of n iterations goes through, for each way of expanding a schedule. The simulator executes these windows,
 * and `cyclesOfRun` is their length as a formula.
 */
import type { ScheduledLoop } from '../results';

export type ExpansionStyle = 'peel' | 'classic' | 'unroll' | 'kernel-only';

export interface RunShape {
  readonly style: ExpansionStyle;
  readonly ii: number;
  readonly stages: number;
  /** The copies of the kernel in one pass. It is 1 for every style but `unroll`. */
  readonly unroll: number;
  /** The length of an iteration that overlaps with no other. */
  readonly plainCycles: number;
}

/** II cycles in which some stages run side by side, or one whole iteration of the original loop. */
export type RunWindow =
  | {
      readonly role: 'prolog' | 'kernel' | 'epilog';
      readonly work: readonly { readonly stage: number; readonly iteration: number }[];
    }
  | { readonly role: 'plain'; readonly iteration: number };

/** The iterations that go through the pipeline. The original loop runs the rest, afterwards. */
export function pipelinedTrips({ style, stages, unroll }: RunShape, trips: number): number {
  if (style === 'peel' || style === 'kernel-only') return trips;
  const passes = Math.floor((trips - (stages - 1)) / unroll);
  return passes < 1 ? 0 : stages - 1 + passes * unroll;
}

const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, step) => from + step);

export function windowsOfRun(shape: RunShape, trips: number): RunWindow[] {
  const { style, stages } = shape;
  const overlapped = pipelinedTrips(shape, trips);
  const together = (window: number): RunWindow => ({
    role:
      style === 'kernel-only'
        ? 'kernel'
        : window >= overlapped
          ? 'epilog'
          : window < stages - 1
            ? 'prolog'
            : 'kernel',
    work: range(Math.max(0, window - overlapped + 1), Math.min(window + 1, stages)).map((stage) => ({
      stage,
      iteration: window - stage,
    })),
  });
  // After the stage moves, each unfinished iteration runs what it has left by itself, the oldest first.
  const oneByOne = (iteration: number): RunWindow[] =>
    range(overlapped - iteration, stages).map((stage) => ({ role: 'epilog', work: [{ stage, iteration }] }));
  const drain =
    style === 'peel'
      ? range(Math.max(0, overlapped - stages + 1), overlapped).flatMap(oneByOne)
      : range(overlapped, overlapped > 0 ? overlapped + stages - 1 : 0).map(together);
  const plain = range(overlapped, trips).map((iteration): RunWindow => ({ role: 'plain', iteration }));
  return [...range(0, overlapped).map(together), ...drain, ...plain];
}

/** The stages that peeling's epilogs run one after another. */
function stagesLeft(stages: number, trips: number): number {
  const unfinished = Math.min(trips, stages - 1);
  return unfinished * stages - (unfinished * (unfinished + 1)) / 2;
}

export function cyclesOfRun(shape: RunShape, trips: number): number {
  const { style, ii, stages, plainCycles } = shape;
  const overlapped = pipelinedTrips(shape, trips);
  const drain = style === 'peel' ? stagesLeft(stages, overlapped) : overlapped > 0 ? stages - 1 : 0;
  return (overlapped + drain) * ii + (trips - overlapped) * plainCycles;
}

/** `cyclesOfRun` in words, for a run that is long enough to reach the kernel. */
export function cycleFormula({ style, ii, stages, unroll, plainCycles }: RunShape): string {
  const drain = style === 'peel' ? stagesLeft(stages, stages) : stages - 1;
  const steady = `${ii === 1 ? '' : `${ii} * `}n${drain > 0 ? ` + ${drain * ii}` : ''}`;
  const begun = stages > 1 ? `(n - ${stages - 1})` : 'n';
  return unroll > 1 ? `${steady} + ${plainCycles - ii} * (${begun} mod ${unroll})` : steady;
}

export const shapeOfRun = (loop: ScheduledLoop): RunShape => ({
  style: loop.expansion?.style ?? 'peel',
  ii: loop.schedule.ii,
  stages: loop.stages,
  unroll: loop.expansion?.unroll ?? 1,
  plainCycles: loop.unpipelined.ii,
});
