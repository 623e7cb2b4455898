import type { Span } from '../../diagnostics';
import type { Effects } from '../../ir/instructions';
import type { Cursor } from './cursor';
import type { MetadataTable } from './metadata';
import type { Scope } from './scope';
import type { TypeReader } from './types';

/** What every rule of the grammar reads from. */
export interface Context {
  readonly cursor: Cursor;
  readonly types: TypeReader;
  readonly metadata: MetadataTable;
  /** By number: what each attribute group allows a call to do. */
  readonly groups: ReadonlyMap<string, Effects>;
  readonly comdats: ReadonlySet<string>;
  /** Every global name that the text defines or declares, and what a call of it may do. */
  readonly symbols: ReadonlyMap<string, Effects>;
  /** What a fragment mentions but lacks, as it is spelt, with its first mention. */
  readonly dangling: Map<string, Span>;
  /** The global names in text that is printed as it stands, where the printer cannot see them. */
  readonly mentioned: Set<string>;
}

export interface BodyContext extends Context {
  readonly scope: Scope;
}

export function noteDangling(
  { dangling }: Pick<Context, 'dangling'>,
  spelling: string,
  { start, end }: Span,
): void {
  if (!dangling.has(spelling)) dangling.set(spelling, { start, end });
}

/** Unwinds the reading of a function that is valid LLVM, but that the IR cannot express. */
export class Unmodelled extends Error {}
