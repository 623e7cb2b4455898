// Shows what a pipeline does for a given trip count, even one that is half built. Its exit tests are overruled,
// so it need not be able to count yet.
import type { Module } from '../ir/module';
import { Bench, type Subject, type Trial } from './bench';
import type { Input } from './inputs';
import { type Hooks, Program, costOf } from './interpreter';
import { Search } from './search';
import type { Difference, SteeredLoop } from './verdicts';

export interface ShortTripsInput {
  readonly module: Module;
  readonly before: SteeredLoop;
  readonly assumeNoAlias: boolean;
  readonly maxTrips: number;
}

export type ShortTripComparison = (after: SteeredLoop, trips: number) => Difference | 'same' | 'untested';

/** Enough for the code before the loop, which may hold other loops. */
const STEPS_TO_ARRIVE = 200_000;

/** The trips that the run in progress is to make, and has begun. */
interface Helm {
  trips: number;
  begun: number;
}

function steering({ tests, exit }: SteeredLoop, helm: Helm): Hooks {
  return {
    edge: (_, to) => (to === exit ? () => helm.begun > 0 : undefined),
    overrule(label) {
      const test = tests.get(label);
      return test && (() => (++helm.begun < helm.trips ? test.stay : test.leave));
    },
  };
}

/** Where the original has poison anything passes, so a run without any shows the most. */
const isClean = ({ results, arbitrary }: Trial): boolean => !arbitrary && !results.includes(null);

export function compareShortTrips({
  module,
  before,
  assumeNoAlias,
  maxTrips,
}: ShortTripsInput): ShortTripComparison {
  const helm: Helm = { trips: 0, begun: 0 };
  const bench = new Bench(module, before.fn, assumeNoAlias, 2, {
    hooks: steering(before, helm),
    results: before.results,
  });
  const budget = STEPS_TO_ARRIVE + costOf(bench.flow.instructions) * maxTrips;
  const run = (input: Input, trips: number): Trial => {
    Object.assign(helm, { trips, begun: 0 });
    return bench.run(input, budget);
  };

  function findInput(trips: number): Input | undefined {
    let found: Input | undefined;
    const search: Search = new Search(bench, (input) => {
      const trial = run(input, trips);
      if (trial.fault) return trial;
      found = isClean(trial) ? input : (found ?? input);
      if (isClean(trial)) search.stop();
      return trial;
    });
    search.allow(2 * budget).guess([trips + 1, 4 * trips + 8, 1], 'positive');
    search.allow(2 * budget).pursueGoals();
    search.allow(budget).wander(60);
    return found;
  }

  let input: { readonly found?: Input } | undefined;
  const subjects = new WeakMap<SteeredLoop, Subject>();
  return (after, trips) => {
    // A loop that cannot make so many trips can still be tried on fewer.
    input ??= { found: findInput(maxTrips) ?? findInput(1) };
    const trial = input.found && trips >= 1 ? run(input.found, trips) : undefined;
    if (!trial || trial.fault) return 'untested';
    const subject = subjects.get(after) ?? {
      program: new Program(bench.runtime, after.fn, steering(after, helm)),
      results: after.results,
    };
    subjects.set(after, subject);
    helm.begun = 0;
    return bench.compare(trial, subject, 16 * budget) ?? 'same';
  };
}
