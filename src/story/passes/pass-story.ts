import type { Analysis, Input, LoopAnalysis, PassRecord } from '../../../wasm-free-core';
import type { Narration } from '../step';

/** One picture of a pass at work. */
export interface PassStep<Scene> {
  /** Names the step within its chapter, by its meaning. `changes` is taken. */
  readonly key: string;
  /** Its label on the slider, which neighbours may share. */
  readonly section: string;
  readonly scene: Scene;
  /** `elements` is the number that the user chose for a vector loop, if any. */
  narrate(elements: number | undefined): Narration;
}

export interface PassSetting {
  readonly input: Input;
  readonly analysis: Analysis;
  /** The loop on screen. A trace covers its whole function. */
  readonly loop: LoopAnalysis;
  readonly pass: PassRecord;
}

/** With no steps, a pass that changed nothing is folded away as idle. */
export type PassSteps<Trace, Scene> = (trace: Trace, setting: PassSetting) => readonly PassStep<Scene>[];
