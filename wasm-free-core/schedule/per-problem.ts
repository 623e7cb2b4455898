import type { Problem } from './problem';

/** Computes a fact about a problem once. Problems never change, so no caller has to refresh or pass it along. */
export function perProblem<T>(compute: (problem: Problem) => T): (problem: Problem) => T {
  const known = new WeakMap<Problem, T>();
  return (problem) => {
    const fact = known.get(problem) ?? compute(problem);
    known.set(problem, fact);
    return fact;
  };
}
