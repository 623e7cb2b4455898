/** Instructions whose registers are not yet allocated. */
import type { Storage } from '../registers/files';
import type { ValueRead } from '../registers/values';

export type Source =
  | ({ readonly kind: 'value' } & ValueRead)
  /** A constant or an invariant that waits in a register of its own. Equal keys share one. */
  | { readonly kind: 'preset'; readonly key: string; readonly holds: string; readonly storage: Storage }
  | { readonly kind: 'scratch'; readonly key: string; readonly storage: Storage };

/** `width` registers of a source, from its `first`. */
export interface Registers {
  readonly kind: 'registers';
  readonly source: Source;
  readonly first: number;
  readonly width: number;
}

export type Piece =
  | string
  | Registers
  /** The suffix for a value that is made in the same packet. */
  | { readonly kind: 'new'; readonly source: Source }
  | { readonly kind: 'label' };

export interface CodeLine {
  /** Cycles after its operation issues. */
  readonly delay: number;
  readonly pieces: readonly Piece[];
}

export interface OperationCode {
  readonly lines: readonly CodeLine[];
  /** The operand that the result's register must hold beforehand. */
  readonly overwrites?: Registers;
  /** For a post-increment whose old pointer is still needed: a plain access and an add. */
  readonly untied?: readonly CodeLine[];
  /** A branch's `lines` leave the loop. These go back to its top instead. */
  readonly repeats?: readonly CodeLine[];
  readonly jumps?: boolean;
}

export const registersIn = ({ pieces }: CodeLine): Registers[] =>
  pieces.filter((piece) => typeof piece !== 'string' && piece.kind === 'registers');

export const wholeOf = (source: Source, width: number): Registers => ({
  kind: 'registers',
  source,
  first: 0,
  width,
});
