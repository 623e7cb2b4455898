/** Work done so far, in steps of about one edge or one table row. It never counts time, so results repeat. */
export interface Effort {
  steps: number;
}
