/**
 * Constraints on true-or-false variables, the values given so far, and what follows from them.
 *
 * An implication fires when its premise becomes true. A longer clause is looked at only when one of its two
 * watched literals becomes false. A limit on a sum keeps count of the room that it has left. Each forced
 * literal remembers which constraint forced it, and the reason is spelt out only if a conflict asks for it.
 */
import type { Effort } from '../../effort';
import { FALSE, not, Sum, TRUE, variableOf, type Literal } from './literal';

/** A cause is an index times four, plus one of these. */
const [DECISION, IMPLICATION, CLAUSE, LIMIT] = [0, 1, 2, 3];
const END = -1;
const FORGOTTEN: Literal[] = [];

/** Setting up allocates memory, so it costs more steps than searching does. */
const VARIABLE_STEPS = 20;
const TERM_STEPS = 5;

interface Limit {
  readonly sum: Sum;
  readonly heaviest: number;
  room: number;
}

export class Formula {
  /** For each literal: 1 if true, -1 if false, 0 if open. */
  readonly values: number[] = [];
  /** The true literals, oldest first, and where each decision stands among them. */
  readonly trail: Literal[] = [];
  readonly decisions: number[] = [];
  /** For each variable: how many decisions came before its value, and the literal to try first. */
  readonly levels: number[] = [];
  readonly preferred: Literal[] = [];
  /** Set once the constraints are known to contradict each other. */
  refuted = false;

  private readonly causes: number[] = [];
  private readonly positions: number[] = [];
  private propagated = 0;

  // Each literal heads three linked lists. They lie in flat arrays, which spares an allocation for each entry.
  private readonly firstImplied: number[] = [];
  /** Pairs: the literal implied, the next entry. */
  private readonly implied: number[] = [];
  private readonly firstTerm: number[] = [];
  /** Triples: the limit, the weight, the next entry. */
  private readonly terms: number[] = [];
  private readonly firstWatch: number[] = [];
  /** Watches 2c and 2c + 1 are on the first two literals of clause c. */
  private readonly nextWatch: number[] = [];
  /** For each watch, another literal of its clause. While that is true, the clause need not be opened. */
  private readonly blockers: Literal[] = [];
  private readonly clauses: Literal[][] = [];
  private readonly limits: Limit[] = [];

  constructor(readonly effort: Effort) {
    this.assign(this.variable(true), DECISION);
  }

  /** A new variable's positive literal. `guess` is the value that the search tries first. */
  variable(guess: boolean): Literal {
    const literal = this.values.length;
    this.values.push(0, 0);
    this.firstImplied.push(END, END);
    this.firstTerm.push(END, END);
    this.firstWatch.push(END, END);
    this.levels.push(0);
    this.causes.push(DECISION);
    this.positions.push(0);
    this.preferred.push(guess ? literal : not(literal));
    this.effort.steps += VARIABLE_STEPS;
    return literal;
  }

  /** A number from 0 to `most`, as the literals "at least 1", "at least 2", and so on. */
  counter(most: number, guess: boolean): Literal[] {
    const literals: Literal[] = [];
    for (let count = 0; count < most; count++) {
      literals.push(this.variable(guess));
      if (count > 0) this.implies(literals[count], literals[count - 1]);
    }
    return literals;
  }

  holds(literal: Literal): boolean {
    return this.values[literal] > 0;
  }

  // Constraints are added only while no decision stands.

  require(literal: Literal): void {
    if (this.values[literal] < 0) this.refuted = true;
    else if (this.values[literal] === 0) this.assign(literal, DECISION);
  }

  implies(premise: Literal, conclusion: Literal): void {
    this.effort.steps += 2 * TERM_STEPS;
    if (premise === FALSE || conclusion === TRUE || premise === conclusion) return;
    if (this.values[premise] > 0) this.require(conclusion);
    else if (this.values[conclusion] < 0) this.require(not(premise));
    else this.link(premise, conclusion);
  }

  /** The literals must differ. */
  anyOf(literals: readonly Literal[]): void {
    this.effort.steps += TERM_STEPS * literals.length;
    const open: Literal[] = [];
    for (let index = 0; index < literals.length; index++) {
      if (this.values[literals[index]] > 0) return;
      if (this.values[literals[index]] === 0) open.push(literals[index]);
    }
    if (open.length > 2) this.watch(open);
    else if (open.length === 2) this.link(not(open[0]), open[1]);
    else this.require(open.at(0) ?? FALSE);
  }

  atMost(sum: Sum, most: number): void {
    const { literals, weights } = sum;
    this.effort.steps += TERM_STEPS * literals.length;
    if (sum.total <= most) return;
    let [room, heaviest] = [most, 0];
    for (let index = 0; index < literals.length; index++) {
      const literal = literals[index];
      if (this.values[literal] > 0) room -= weights[index];
      if (this.values[literal] !== 0) continue;
      heaviest = Math.max(heaviest, weights[index]);
      this.firstTerm[literal] =
        this.terms.push(this.limits.length, weights[index], this.firstTerm[literal]) - 3;
    }
    this.limits.push({ sum, heaviest, room });
    if (room < 0) this.refuted = true;
    else this.enforce(this.limits.length - 1);
  }

  atLeast(sum: Sum, least: number): void {
    const missing = new Sum();
    sum.literals.forEach((literal, index) => missing.add(not(literal), sum.weights[index]));
    this.atMost(missing, sum.total - least);
  }

  decide(literal: Literal): void {
    this.decisions.push(this.trail.length);
    this.assign(literal, DECISION);
  }

  /** Adds a clause whose literals are all false but the first, which it forces. Returns a handle for `forget`. */
  learn(clause: Literal[]): number {
    const index = this.watch(clause);
    this.assign(clause[0], 4 * index + CLAUSE);
    return index;
  }

  /** Only while no decision stands. Its watches are unlinked when they are next met. */
  forget(clause: number): void {
    this.clauses[clause] = FORGOTTEN;
    this.blockers[2 * clause] = this.blockers[2 * clause + 1] = FALSE;
  }

  /** Takes back the newest value, and returns its variable. */
  undo(): number {
    const { terms, trail } = this;
    const literal = trail[trail.length - 1];
    trail.pop();
    this.values[literal] = this.values[not(literal)] = 0;
    this.preferred[variableOf(literal)] = literal;
    for (let at = this.firstTerm[literal]; at !== END; at = terms[at + 2])
      this.limits[terms[at]].room += terms[at + 1];
    if (this.propagated > trail.length) this.propagated = trail.length;
    return variableOf(literal);
  }

  /** Draws every consequence. At a conflict, returns false literals of which one has to be true. */
  propagate(): readonly Literal[] | undefined {
    while (this.propagated < this.trail.length) {
      const literal = this.trail[this.propagated++];
      const conflict =
        this.fireImplications(literal) ?? this.checkLimits(literal) ?? this.visitWatches(not(literal));
      if (conflict) return conflict;
    }
    return undefined;
  }

  /** The false literals that forced this variable, perhaps with its own literal. Nothing for a decision. */
  reasonFor(variable: number): readonly Literal[] | undefined {
    const index = this.causes[variable] >> 2;
    const kind = this.causes[variable] & 3;
    if (kind === IMPLICATION) return [not(index)];
    if (kind === CLAUSE) return this.clauses[index];
    return kind === LIMIT ? this.fillers(this.limits[index], this.positions[variable]) : undefined;
  }

  private assign(literal: Literal, cause: number): void {
    const { terms } = this;
    const variable = variableOf(literal);
    this.values[literal] = 1;
    this.values[not(literal)] = -1;
    this.levels[variable] = this.decisions.length;
    this.causes[variable] = cause;
    this.positions[variable] = this.trail.push(literal) - 1;
    this.effort.steps += 4;
    for (let at = this.firstTerm[literal]; at !== END; at = terms[at + 2])
      this.limits[terms[at]].room -= terms[at + 1];
  }

  private link(premise: Literal, conclusion: Literal): void {
    const { implied, firstImplied } = this;
    firstImplied[premise] = implied.push(conclusion, firstImplied[premise]) - 2;
    firstImplied[not(conclusion)] = implied.push(not(premise), firstImplied[not(conclusion)]) - 2;
  }

  private watch(clause: Literal[]): number {
    const index = this.clauses.push(clause) - 1;
    for (let side = 0; side < 2; side++) {
      this.nextWatch.push(this.firstWatch[clause[side]]);
      this.blockers.push(clause[1 - side]);
      this.firstWatch[clause[side]] = 2 * index + side;
    }
    return index;
  }

  private fireImplications(premise: Literal): Literal[] | undefined {
    const { implied, values } = this;
    for (let at = this.firstImplied[premise]; at !== END; at = implied[at + 1]) {
      this.effort.steps++;
      if (values[implied[at]] < 0) return [not(premise), implied[at]];
      if (values[implied[at]] === 0) this.assign(implied[at], 4 * premise + IMPLICATION);
    }
    return undefined;
  }

  private checkLimits(literal: Literal): Literal[] | undefined {
    const { terms } = this;
    for (let at = this.firstTerm[literal]; at !== END; at = terms[at + 2]) {
      const limit = this.limits[terms[at]];
      this.effort.steps += 2;
      if (limit.room < 0) return this.fillers(limit, this.trail.length);
      if (limit.room < limit.heaviest) this.enforce(terms[at]);
    }
    return undefined;
  }

  /** Rules out whatever no longer fits. */
  private enforce(index: number): void {
    const { sum, room } = this.limits[index];
    const { literals, weights } = sum;
    this.effort.steps += literals.length >> 1;
    for (let at = 0; at < literals.length; at++)
      if (weights[at] > room && this.values[literals[at]] === 0)
        this.assign(not(literals[at]), 4 * index + LIMIT);
  }

  /** The negations of the literals that had used up a limit's room by a position of the trail. */
  private fillers({ sum: { literals } }: Limit, position: number): Literal[] {
    const found: Literal[] = [];
    this.effort.steps += literals.length;
    for (let at = 0; at < literals.length; at++)
      if (this.values[literals[at]] > 0 && this.positions[variableOf(literals[at])] < position)
        found.push(not(literals[at]));
    return found;
  }

  /** Each clause that watches a literal now false finds another to watch, or forces its last, or is in conflict. */
  private visitWatches(falsified: Literal): Literal[] | undefined {
    const { values, firstWatch, nextWatch, blockers, effort } = this;
    for (let watch = firstWatch[falsified], previous = END, next; watch !== END; watch = next) {
      next = nextWatch[watch];
      effort.steps++;
      if (values[blockers[watch]] > 0 || !this.moveWatch(watch)) {
        previous = watch;
        const last = blockers[watch];
        if (values[last] < 0) return this.clauses[watch >> 1];
        if (values[last] === 0) this.assign(last, 4 * (watch >> 1) + CLAUSE);
      } else if (previous === END) firstWatch[falsified] = next;
      else nextWatch[previous] = next;
    }
    return undefined;
  }

  /** Returns whether the watch left its literal. If it stays, its blocker is the clause's other watched literal. */
  private moveWatch(watch: number): boolean {
    const { values } = this;
    const clause = this.clauses[watch >> 1];
    if (clause === FORGOTTEN) return true;
    const side = watch & 1;
    this.blockers[watch] = clause[1 - side];
    if (values[clause[1 - side]] > 0) return false;
    let at = 2;
    while (at < clause.length && values[clause[at]] < 0) at++;
    this.effort.steps += 2 + (at >> 1);
    if (at === clause.length) return false;
    const literal = clause[at];
    clause[at] = clause[side];
    clause[side] = literal;
    this.nextWatch[watch] = this.firstWatch[literal];
    this.firstWatch[literal] = watch;
    return true;
  }
}
