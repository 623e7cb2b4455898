import type { Options, Span } from '../../../wasm-free-core';

/** What the picture of a pass is given. */
export interface PassPictureProps<Scene> {
  readonly scene: Scene;
  readonly options: Options;
  /** Absent until the user chooses a number. */
  readonly elements?: number;
  /** Merges into the options; `undefined` restores a default. */
  onOptions(change: Options): void;
  onElements(elements: number): void;
  /** Marks a place in the source, for as long as the pointer or the focus is on something. */
  pointAt(span: Span | undefined): void;
}
