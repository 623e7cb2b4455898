import type { Machine, Options, ScheduledLoop } from '../../wasm-free-core';

/** The one selection that all views share. Operations are named by their id. */
export interface Marking {
  /** Chosen by a click or a key; it is part of the link. */
  readonly selected?: string;
  /** Under the pointer or the focus, in any view. */
  readonly pointed?: string;
  /** Selecting what is already selected clears the selection. */
  select(op: string | undefined): void;
  point(op: string | undefined): void;
}

/** What every view of a scheduled loop is given. */
export interface LoopViewProps {
  readonly loop: ScheduledLoop;
  readonly machine: Machine;
  readonly marking: Marking;
}

/** What the large panel's view of a step is given. */
export interface SceneProps<Scene> extends LoopViewProps {
  readonly scene: Scene;
  readonly options: Options;
  /** Merges into the options; `undefined` restores a default. */
  onOptions(change: Options): void;
}
