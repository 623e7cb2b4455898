import type {
  Analysis,
  Compilation,
  Input,
  LocatedDiagnostic,
  PeelDetail,
  PeelStep,
  SavedSchedule,
} from '../../wasm-free-core';

/** Every message carries its input, so that a new worker can take over from a dead one. */
export interface Job {
  readonly id: number;
  readonly input: Input;
}

export interface Analyzed {
  readonly analysis: Analysis;
  /** As a link holds them. */
  readonly schedules: readonly SavedSchedule[];
  /** What is wrong with a custom machine, placed in its own text. */
  readonly machineDiagnostics: readonly LocatedDiagnostic[];
  /** Whether the source is a graph whose units take the place of the target's. */
  readonly ownUnits: boolean;
}

export type PassCode = NonNullable<ReturnType<Compilation['passCode']>>;

/** What the page may ask of the worker. */
export interface Engine {
  analyze(job: Job): Analyzed;
  passCode(job: Job, index: number): PassCode | undefined;
  peelSteps(job: Job, loop: string): readonly PeelStep[];
  peelDetail(job: Job, loop: string, step: string, since: string | undefined): PeelDetail | undefined;
}
