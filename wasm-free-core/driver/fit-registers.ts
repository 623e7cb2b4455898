/**
 * A schedule that needs more registers than there are is tried again: with shorter lifetimes at the same II, and then at
 * larger IIs, where fewer iterations are in flight (Llosa, Valero and Ayguadé, "Heuristics for register-constrained
 * software pipelining", 1996). That need not converge, and we add no spill code: the first schedule then stands.
 */
import { Declined } from '../diagnostics';
import type { Local } from '../ir/values';
import { LIMITS } from '../limits';
import { graphValuesOf } from '../registers/graph-values';
import { type LoopRegisters, type Pressure, type RegisterAttempt, pressureOf } from '../registers/pressure';
import { type RegisterUse, valuesOf } from '../registers/values';
import { openedAtZero } from '../schedule/exact';
import { Budget } from '../schedule/exact/budget';
import { tightenLifetimes } from '../schedule/exact/lifetimes';
import { type Schedule, stageCount } from '../schedule/problem';
import type { Scheduler, SchedulerName, SolveOptions } from '../schedule/scheduler';
import { schedulerFor } from '../schedule/schedulers';
import type { Solution } from '../schedule/solution';
import { type Timed, checked, isSame, solve } from '../schedule/solve';
import { unpipelinedAt } from '../schedule/unpipelined';
import type { PreparedLoop } from './prepare-loop';

const HEURISTICS = ['swing', 'iterative', 'lam'] as const;
const RETRY_STEPS = 4_000_000;
/** What one allocation is charged, for each operation. */
const ALLOCATION_STEPS = 400;
/** A larger loop gets only its own lifetimes shortened: one run of a scheduler could outlast the whole budget. */
const MAX_RESCHEDULED_OPERATIONS = 400;
/** II rises by one this many times, and then by ever more. */
const PATIENT_RETRIES = 8;

interface Candidate {
  readonly by: RegisterAttempt['by'];
  readonly schedule: Schedule;
  readonly pressure: Pressure;
}

const excessOf = ({ pressure: { files, shortage } }: Candidate): number =>
  files.reduce(
    (sum, { allocated, available = Infinity }) => sum + Math.max(0, allocated - available),
    shortage ? 1 : 0,
  );

/** The best of each round, up to the first that fits. */
function retries({ problem, machine }: PreparedLoop, use: RegisterUse, first: Solution): Candidate[] {
  const budget = new Budget({ steps: 0 }, RETRY_STEPS);
  const measure = (by: Candidate['by'], schedule: Schedule): Candidate => {
    budget.spend(ALLOCATION_STEPS * problem.ops.length);
    return { by, schedule, pressure: pressureOf(use, schedule, machine) };
  };
  const tightened = (by: Candidate['by'], schedule: Schedule): Candidate =>
    measure(by, tightenLifetimes(problem, schedule, budget));
  const schedulers = new Map<SchedulerName, Scheduler>();
  const heuristics = problem.ops.length <= MAX_RESCHEDULED_OPERATIONS ? HEURISTICS : [];
  const mostStages = Math.min(problem.maxStages ?? Infinity, Math.max(first.stages, LIMITS.expandedStages));

  const bestAt = (ii: number): Candidate | undefined => {
    const found = ii === first.schedule.ii ? [tightened('tightened', first.schedule)] : [];
    const list = ii === first.unpipelined.ii && unpipelinedAt(problem, first.unpipelined, ii);
    if (list) found.push(tightened('tightened', list));
    for (const name of heuristics) {
      if (budget.isSpent() || found.some((each) => excessOf(each) === 0)) break;
      const scheduler = schedulers.get(name) ?? schedulerFor(problem, { scheduler: name });
      schedulers.set(name, scheduler);
      const attempt = scheduler(ii, budget.effort);
      const schedule = attempt.kind === 'placed' && openedAtZero(problem, attempt.schedule);
      if (schedule && stageCount(schedule) <= mostStages)
        found.push(measure(name, schedule), tightened(name, schedule));
    }
    return found.sort((a, b) => excessOf(a) - excessOf(b)).at(0);
  };

  const rounds: Candidate[] = [];
  const last = heuristics.length > 0 ? Math.min(first.unpipelined.ii, LIMITS.cycles) : 0;
  for (let ii = first.schedule.ii, round = 0; ; round++) {
    const best = bestAt(ii);
    if (best) rounds.push(best);
    if ((best && excessOf(best) === 0) || ii >= last || budget.isSpent()) return rounds;
    ii = Math.min(last, ii + 2 ** Math.max(0, round + 1 - PATIENT_RETRIES));
  }
}

const attemptOf = ({ by, schedule: { ii }, pressure: { files, shortage } }: Candidate): RegisterAttempt => ({
  ii,
  by,
  files: files.map(({ name, available, maxLive, allocated }) => ({ name, available, maxLive, allocated })),
  shortage,
});

interface Fitted {
  readonly solution: Solution;
  readonly pressure: Pressure;
  readonly attempts: readonly RegisterAttempt[];
}

/** Invariants hold their registers throughout, so no schedule can help if they alone are too many. */
const invariantsOverflow = ({ values }: RegisterUse, { files }: Pressure): boolean =>
  files.some(
    ({ available = Infinity }, file) =>
      values.reduce(
        (sum, value) => sum + (value.kind === 'invariant' && value.file === file ? value.width : 0),
        0,
      ) > available,
  );

function fit(prepared: PreparedLoop, use: RegisterUse, first: Solution, mayRetry: boolean): Fitted {
  const { problem, machine } = prepared;
  const pressure = pressureOf(use, first.schedule, machine);
  if (!pressure.shortage || !mayRetry || invariantsOverflow(use, pressure))
    return { solution: first, pressure, attempts: [] };
  const rounds = retries(prepared, use, first);
  const attempts = [{ by: 'first', schedule: first.schedule, pressure } as const, ...rounds].map(attemptOf);
  const fitting = rounds.find((each) => excessOf(each) === 0);
  if (!fitting) return { solution: first, pressure, attempts };
  const schedule = checked(problem, fitting.schedule);
  const solution: Solution = {
    ...first,
    schedule,
    stages: stageCount(schedule),
    optimal: first.optimal && schedule.ii === first.schedule.ii,
    origin: 'registers',
    placementOrder: undefined,
    proof: first.proof && { ...first.proof, shortest: false },
  };
  return { solution, pressure: fitting.pressure, attempts };
}

/** A link saves the schedule on screen. If retrying leads to that very one, its history is told again. */
function refit(
  prepared: PreparedLoop,
  use: RegisterUse,
  given: Solution,
  options: SolveOptions,
): Fitted | undefined {
  try {
    const own = given.origin === 'saved' ? solve(prepared.problem, { ...options, saved: undefined }) : given;
    const fitted = fit(prepared, use, own, true);
    return isSame(fitted.solution.schedule, given.schedule) ? fitted : undefined;
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}

type WithinRegisters = Solution & { readonly registers: LoopRegisters };

/** Runs a pass, so that the caller can time it. */
type TimedHere = <T>(pass: Parameters<Timed>[0] | 'registers', run: () => T) => T;

export function solveWithinRegisters(
  prepared: PreparedLoop,
  options: SolveOptions,
  timed: TimedHere,
): WithinRegisters {
  const given = solve(prepared.problem, options, timed);
  return timed('registers', () => withinRegisters(prepared, options, given));
}

/** A schedule that was saved, or made in a given order or at a forced II, is measured but never changed. */
function withinRegisters(prepared: PreparedLoop, options: SolveOptions, given: Solution): WithinRegisters {
  const { body, problem, machine, labels, describe } = prepared;
  const { values, operations, liveOuts } = body.isGraph
    ? graphValuesOf(problem, machine)
    : valuesOf(body, machine);
  const use = { values, operations, liveOuts };
  // A schedule with too many stages to expand becomes no code, so it needs no registers.
  const becomesCode = given.stages <= LIMITS.expandedStages;
  const isFree =
    becomesCode && machine.registers !== undefined && given.forcedIi === undefined && !given.givenOrder;
  const { solution, pressure, attempts } =
    (isFree && options.saved ? refit(prepared, use, given, options) : undefined) ??
    fit(prepared, use, given, isFree && !options.saved);
  // A description is worded for the middle of a sentence.
  const nameOf = (value: Local): string => describe(value).replace(/^the |,$/g, '');
  let names: readonly string[] | undefined;
  return {
    ...solution,
    registers: {
      ...pressure,
      use,
      machine: { registers: machine.registers },
      // Only a view asks.
      get names() {
        return (names ??= values.map(({ local, op }) =>
          op !== undefined && problem.ops[op].id === local.id ? labels[op].text : nameOf(local),
        ));
      },
      attempts,
      invariantsOverflow: invariantsOverflow(use, pressure),
    },
  };
}
