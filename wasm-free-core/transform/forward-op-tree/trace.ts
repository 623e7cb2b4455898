import type { Span } from '../../diagnostics';

export interface ForwardingTrace {
  readonly pass: 'forward-op-tree';
  /** The loops in which a scalar crosses between statements. */
  readonly loops: readonly ForwardingLoop[];
}

export interface ForwardingLoop {
  readonly header: string;
  readonly statements: readonly ForwardingStatement[];
  /** In the order in which they were decided. */
  readonly crossings: readonly ForwardingCrossing[];
  /** The ids of the rows that the sweep removed, copies among them. */
  readonly swept: readonly string[];
}

export interface ForwardingStatement {
  /** `A`, `B`, ... Blocks that only count are left out, and take no letter. */
  readonly name: string;
  /** The entry first. With more than one it is a region. */
  readonly blocks: readonly ForwardingBlock[];
}

export interface ForwardingBlock {
  readonly label: string;
  /** When it runs, if one branch decides that: `if x > 0`, `unless x > 0`. */
  readonly condition?: string;
  readonly rows: readonly ForwardingRow[];
}

/** An instruction in the source's terms. Affine arithmetic and plain jumps have no row. */
export interface ForwardingRow {
  readonly id: string;
  readonly text: string;
  /** What a sentence calls its result, or the instruction itself if it has none. */
  readonly name: string;
  readonly code: string;
  /** The ids of its operands. */
  readonly reads: readonly string[];
  readonly span?: Span;
  /** It is a phi, and so stays above any copies. */
  readonly phi?: boolean;
}

/** Statements go by their place in the list, and instructions by the id of their row. */
export interface ForwardingCrossing {
  readonly value: string;
  readonly from: number;
  readonly to: number;
  /** Absent if only a phi of a later block reads it. */
  readonly reader?: string;
  /** The originals of the tree, operands first. In a refusal, the way down to the obstacle. */
  readonly tree: readonly string[];
  readonly copies: readonly ForwardingCopy[];
  readonly refusal?: ForwardingRefusal;
}

export interface ForwardingCopy {
  readonly row: ForwardingRow;
  readonly how: 'copy' | 'load' | 'reload';
  readonly original: string;
  /** The cell that a load or a reload reads. */
  readonly cell?: string;
  /** The store whose cell a reload reads. */
  readonly store?: string;
  /** The write that a load was wrongly taken past. */
  readonly past?: string;
}

export interface ForwardingRefusal {
  readonly why: 'write' | 'phi' | 'effect' | 'size' | 'distance';
  /** Where the tree stops. */
  readonly at: string;
  /** With `write`: what may change the cell, and the cell. */
  readonly write?: string;
  readonly cell?: string;
  /** In words, fit to follow a colon. */
  readonly reason: string;
}
