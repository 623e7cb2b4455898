/** Variable v has two literals: 2v says that it is true, and 2v + 1 that it is false. */
export type Literal = number;

/** Variable 0 is always true, so that an encoding need not treat the ends of a range apart. */
export const TRUE: Literal = 0;
export const FALSE: Literal = 1;

export const not = (literal: Literal): Literal => literal ^ 1;
export const variableOf = (literal: Literal): number => literal >> 1;

/** A weighted count of true literals. */
export class Sum {
  readonly literals: Literal[] = [];
  readonly weights: number[] = [];
  total = 0;

  /** The terms of one literal must be added one after another. */
  add(literal: Literal, weight = 1): void {
    if (literal === FALSE || weight === 0) return;
    const last = this.literals.length - 1;
    if (last >= 0 && this.literals[last] === literal) this.weights[last] += weight;
    else {
      this.literals.push(literal);
      this.weights.push(weight);
    }
    this.total += weight;
  }

  copy(): Sum {
    const copy = new Sum();
    this.literals.forEach((literal, index) => copy.add(literal, this.weights[index]));
    return copy;
  }
}
