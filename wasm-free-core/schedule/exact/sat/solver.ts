/**
 * Search that learns from its conflicts (CDCL; Marques-Silva and Sakallah, "GRASP", 1996; Eén and Sörensson,
 * "An extensible SAT-solver", 2003).
 *
 * Guess a value and draw its consequences. At a conflict, trace the reasons back to a few values that cannot
 * hold together, keep that as a clause, and go back to where the clause first says something. Every learnt
 * clause follows from the constraints, so a conflict that rests on no guess is a proof that there is no solution.
 */
import type { Budget } from '../budget';
import type { Formula } from './formula';
import { not, TRUE, variableOf, type Literal } from './literal';
import { VariableOrder } from './variable-order';

export type Answer = 'found' | 'impossible' | 'gave-up';

const RESTART_CONFLICTS = 50;
const FIRST_CLAUSE_LIMIT = 1500;
const CLAUSE_LIMIT_GROWTH = 200;
/** How far the reasons of a literal are followed to show that a clause does not need it. */
const MAX_REDUNDANCY_DEPTH = 30;

const [UNMARKED, IN_CLAUSE, NEEDED] = [0, 1, 2];

/** 1, 1, 2, 1, 1, 2, 4, ...: many short runs and a few long ones (Luby, Sinclair and Zuckerman, 1993). */
function luby(run: number): number {
  let rest = run;
  while ((rest & (rest + 1)) !== 0) rest -= 2 ** (31 - Math.clz32(rest)) - 1;
  return (rest + 1) / 2;
}

export class Solver {
  private readonly order: VariableOrder;
  private readonly marks: Uint8Array;
  private marked: number[] = [];
  /** A clause that spans few levels of decision is likely to be of use again. */
  private learnt: { handle: number; levels: number }[] = [];
  private clauseLimit = FIRST_CLAUSE_LIMIT;
  private runs = 0;

  /** The formula must have all its variables. */
  constructor(private readonly formula: Formula) {
    this.order = new VariableOrder(formula.levels.length, formula.effort);
    this.marks = new Uint8Array(formula.levels.length);
  }

  /** After `found` the formula holds the solution. A later call goes on with all that was learnt. */
  solve(budget: Budget): Answer {
    const { formula } = this;
    let conflictsLeft = RESTART_CONFLICTS;
    while (!formula.refuted) {
      const conflict = formula.propagate();
      if (conflict && formula.decisions.length === 0) formula.refuted = true;
      else if (conflict) {
        this.learnFrom(conflict);
        conflictsLeft--;
      } else if (formula.trail.length === formula.levels.length) return 'found';
      else if (budget.isSpent()) return 'gave-up';
      else if (conflictsLeft > 0) this.guess();
      else {
        this.restart();
        conflictsLeft = RESTART_CONFLICTS * luby(++this.runs);
      }
    }
    return 'impossible';
  }

  /** Takes back every guess, and forgets the poorer half of the learnt clauses if there are too many. */
  restart(): void {
    this.backtrack(0);
    if (this.learnt.length < this.clauseLimit) return;
    this.learnt.sort((a, b) => a.levels - b.levels || b.handle - a.handle);
    for (const { handle } of this.learnt.splice(this.learnt.length >> 1)) this.formula.forget(handle);
    this.clauseLimit += CLAUSE_LIMIT_GROWTH;
  }

  private guess(): void {
    const { formula } = this;
    let literal = TRUE;
    while (formula.values[literal] !== 0) literal = formula.preferred[this.order.take()];
    formula.decide(literal);
  }

  private backtrack(level: number): void {
    const { decisions, trail } = this.formula;
    if (decisions.length <= level) return;
    while (trail.length > decisions[level]) this.order.restore(this.formula.undo());
    decisions.length = level;
  }

  private learnFrom(conflict: readonly Literal[]): void {
    const { formula } = this;
    const { forced, earlier } = this.analyse(conflict);
    const levelOf = (literal: Literal) => formula.levels[variableOf(literal)];
    const needed = earlier.filter((literal) => !this.isRedundant(variableOf(literal), 0));
    for (const variable of this.marked) this.marks[variable] = UNMARKED;
    this.marked = [];
    this.order.decay();
    formula.effort.steps += 50 + 8 * needed.length;

    needed.sort((a, b) => levelOf(b) - levelOf(a));
    const levels = new Set(needed.map(levelOf)).size;
    this.backtrack(needed.length > 0 ? levelOf(needed[0]) : 0);
    if (needed.length === 0) formula.require(forced);
    else this.learnt.push({ handle: formula.learn([forced].concat(needed)), levels });
  }

  /** Replaces the newest literal of a conflict by its reason, until only one comes after the last guess. */
  private analyse(conflict: readonly Literal[]): { forced: Literal; earlier: Literal[] } {
    const { formula, marks } = this;
    const { trail, levels, decisions } = formula;
    const earlier: Literal[] = [];
    for (let reason = conflict, at = trail.length, pending = 0; ;) {
      formula.effort.steps += 4 + reason.length;
      for (let index = 0; index < reason.length; index++) {
        const variable = variableOf(reason[index]);
        if (marks[variable] !== UNMARKED || levels[variable] === 0) continue;
        this.mark(variable, IN_CLAUSE);
        this.order.bump(variable);
        if (levels[variable] === decisions.length) pending++;
        else earlier.push(reason[index]);
      }
      do at--;
      while (marks[variableOf(trail[at])] === UNMARKED);
      if (--pending === 0) return { forced: not(trail[at]), earlier };
      reason = formula.reasonFor(variableOf(trail[at])) ?? [];
    }
  }

  /** Whether the variable's value follows from the rest of the clause. */
  private isRedundant(variable: number, depth: number): boolean {
    const { formula, marks } = this;
    const reason = depth < MAX_REDUNDANCY_DEPTH ? formula.reasonFor(variable) : undefined;
    if (!reason) return false;
    for (let index = 0; index < reason.length; index++) {
      const other = variableOf(reason[index]);
      formula.effort.steps += 2;
      if (other === variable || formula.levels[other] === 0) continue;
      if (marks[other] === UNMARKED)
        this.mark(other, this.isRedundant(other, depth + 1) ? IN_CLAUSE : NEEDED);
      if (marks[other] === NEEDED) return false;
    }
    return true;
  }

  private mark(variable: number, mark: number): void {
    this.marks[variable] = mark;
    this.marked.push(variable);
  }
}
