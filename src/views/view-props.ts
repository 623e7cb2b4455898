import type { Machine, ScheduledLoop } from '../../wasm-free-core';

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
