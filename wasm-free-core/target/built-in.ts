/** The built-in machine files. Nothing here checks them, so the page can list targets without loading the reader. */
import scalar from './models/scalar.json';
import vliw4 from './models/vliw4.json';

export interface BuiltInTarget {
  readonly id: string;
  readonly name: string;
  /** The machine file, as a user would write it. */
  readonly json: string;
}

export const TARGETS: readonly BuiltInTarget[] = Object.entries({ vliw4, scalar }).map(([id, model]) => ({
  id,
  name: model.name,
  json: JSON.stringify(model, null, 2),
}));

export const DEFAULT_TARGET = 'vliw4';
