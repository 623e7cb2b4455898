/**
 * Which variable to decide next: the one that took part in most recent conflicts (VSIDS; Moskewicz and others,
 * "Chaff", 2001). Until there are conflicts, variables come in the order in which they were made.
 */
import type { Effort } from '../../effort';

/** Each conflict counts this much more than the one before. */
const GROWTH = 1.05;
const RESCALE_AT = 1e100;

export class VariableOrder {
  private readonly activity: Float64Array;
  /** A binary heap, the most active first. */
  private readonly heap: Int32Array;
  /** Where each variable is in the heap, or -1. */
  private readonly place: Int32Array;
  private reward = 1;

  constructor(
    private size: number,
    private readonly effort: Effort,
  ) {
    this.activity = new Float64Array(size);
    this.heap = new Int32Array(size);
    for (let variable = 0; variable < size; variable++) {
      this.activity[variable] = 1 / (variable + 2);
      this.heap[variable] = variable;
    }
    this.place = this.heap.slice();
  }

  bump(variable: number): void {
    this.activity[variable] += this.reward;
    if (this.place[variable] >= 0) this.rise(variable, this.place[variable]);
  }

  decay(): void {
    this.reward *= GROWTH;
    if (this.reward < RESCALE_AT) return;
    for (let variable = 0; variable < this.activity.length; variable++) this.activity[variable] /= RESCALE_AT;
    this.reward /= RESCALE_AT;
  }

  restore(variable: number): void {
    if (this.place[variable] < 0) this.rise(variable, this.size++);
  }

  /** Removes the most active variable. */
  take(): number {
    const { heap, activity, place } = this;
    const top = heap[0];
    const moved = heap[--this.size];
    let at = 0;
    for (let child = 1; child < this.size; child = 2 * at + 1) {
      if (child + 1 < this.size && activity[heap[child + 1]] > activity[heap[child]]) child++;
      if (activity[heap[child]] <= activity[moved]) break;
      heap[at] = heap[child];
      place[heap[at]] = at;
      at = child;
      this.effort.steps++;
    }
    heap[at] = moved;
    place[moved] = at;
    place[top] = -1;
    return top;
  }

  private rise(variable: number, from: number): void {
    const { heap, activity, place } = this;
    let at = from;
    while (at > 0 && activity[heap[(at - 1) >> 1]] < activity[variable]) {
      heap[at] = heap[(at - 1) >> 1];
      place[heap[at]] = at;
      at = (at - 1) >> 1;
      this.effort.steps++;
    }
    heap[at] = variable;
    place[variable] = at;
  }
}
