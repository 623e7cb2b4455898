import type { Options } from '../../wasm-free-core';

export interface Example {
  readonly title: string;
  /** What there is to see in it. */
  readonly shows: string;
  readonly source: string;
  /** The id of the target that it was written for. Without one, it opens on the target in use. */
  readonly target?: string;
  readonly options?: Options;
  /** Where it opens, as `chapter/step` or just `chapter`. */
  readonly step?: string;
}
