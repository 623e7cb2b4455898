/** What a simulated run holds in one cycle. Cycle -1 is before the first. */
import { group } from 'd3-array';
import type { Issue, MemoryAccess, RegisterWrite, SimulatedRun } from '../../../wasm-free-core';

export const issuesAt = (run: SimulatedRun, cycle: number): readonly Issue[] =>
  cycle >= 0 && cycle < run.timeline.length ? run.timeline[cycle].issues : [];

/** The results that were begun in an earlier cycle, and cannot be read yet. */
export const inFlightAt = (run: SimulatedRun, cycle: number): RegisterWrite[] =>
  run.writes.filter(({ issued, lands }) => issued < cycle && cycle < lands);

/** For each iteration, the share of its operations that have issued. The one that leaves by an exit ends there. */
export function progressAt(run: SimulatedRun, cycle: number, trips: number): number[] {
  const all = new Array<number>(trips).fill(0);
  const issued = [...all];
  run.timeline.forEach(({ issues }, at) => {
    for (const { iteration, abandoned } of issues) {
      if (abandoned || iteration >= trips) continue;
      all[iteration]++;
      if (at <= cycle) issued[iteration]++;
    }
  });
  // A record that is cut short lacks the later operations of its last iterations.
  const whole = run.timeline.length < run.cycles ? Math.max(...all) : undefined;
  return issued.map((count, iteration) => count && count / (whole ?? all[iteration]));
}

export const finishedIn = (progress: readonly number[]): number =>
  progress.filter((share) => share === 1).length;

export interface RegisterState {
  readonly physical: number;
  /** What the code calls it in this cycle. */
  readonly number: number;
  /** The last write to it that has issued. */
  readonly write?: RegisterWrite;
}

/** The registers of one file that the run uses. Of those that rotate, only the ones written so far. */
export function registersAt(run: SimulatedRun, file: number, cycle: number): RegisterState[] {
  const { rotating } = run.files[file];
  const rotation = run.timeline.at(Math.max(0, Math.min(cycle, run.timeline.length - 1)))?.rotation ?? 0;
  const writes = run.writes.filter((write) => write.file === file);
  return [...group(writes, ({ register }) => register)]
    .map(([physical, all]) => ({
      physical,
      number: physical < rotating ? (physical + rotation) % rotating : physical,
      write: all.findLast(({ issued }) => issued <= cycle),
    }))
    .filter(({ physical, write }) => write !== undefined || physical >= rotating)
    .sort((a, b) => a.number - b.number);
}

export interface CellState {
  /** The last store to it. */
  readonly stored?: MemoryAccess;
  /** What touches it in this cycle; a store, if both a load and a store do. */
  readonly touched?: MemoryAccess;
}

/** The cells of one array that have been touched, by their index. */
export function cellsAt(run: SimulatedRun, array: number, cycle: number): Map<number, CellState> {
  const past = run.accesses.filter((access) => access.array === array && access.cycle <= cycle);
  return new Map(
    [...group(past, ({ index }) => index)].map(([index, accesses]) => {
      const stored = accesses.findLast(({ writes }) => writes);
      const touched = stored?.cycle === cycle ? stored : accesses.find((access) => access.cycle === cycle);
      return [index, { stored, touched }];
    }),
  );
}
