/** What a step asks the dependence graph to show. Operations and edges are indices into the loop's problem. */
export interface Focus {
  /** The edges that have not appeared yet. The layout keeps their room. */
  readonly hiddenEdges?: ReadonlySet<number>;
  readonly litEdges?: readonly number[];
  /** The operations that the sentence is about. */
  readonly litOps?: readonly number[];
  /** The operations that play no part yet. */
  readonly dimmedOps?: ReadonlySet<number>;
  /** Up to four characters on a node, such as its turn or its cycle. */
  readonly badges?: ReadonlyMap<number, string>;
}
