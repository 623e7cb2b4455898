/**
 * Finds inputs on which the loop makes the trips that were asked for: a count that gives them, and data that takes no
 * side exit too soon. The user's edits go on top, so that they change nothing else.
 */
import { Bench } from '../execute/bench';
import type { Scalar } from '../execute/data';
import { Flow } from '../execute/flow';
import { type VariableName, parameterName } from '../execute/inputs';
import { Search } from '../execute/search';
import { isNumberType } from './numbers';
import { type Original, type Outcome, STEPS_TO_ARRIVE } from './original';
import type { InputEdit, Simulation } from './records';
import type { Drawn, Recipe } from './world';

export interface ChosenInputs {
  readonly recipe: Recipe;
  /** The input that has been set to give the trip count. */
  readonly count?: string;
  /** Whether the loop's own test would end it after those trips. */
  readonly isNatural: boolean;
  readonly rejected: Simulation['rejected'];
}

/** The interpreter's steps that each search may take. */
const EFFORT = 1_500_000;
const MOST_EDITS = 200;
const MOST_KNOBS = 4;
const TELLING_VALUES = [0, 1, -1, 10, 99, -99];

const pin = (recipe: Recipe, key: VariableName, value: Scalar): Recipe => ({
  ...recipe,
  pinned: new Map(recipe.pinned).set(key, value),
});

const isSound = ({ halt, begun }: Outcome): boolean => !halt && begun > 0;

/** For a loop behind tests that no plain guess passes. */
function searchForEntry(original: Original): Recipe | undefined {
  const { fn, header } = original.body;
  const hooks = { edge: (_: string, to: string) => (to === header ? () => true : undefined) };
  const bench = new Bench(original.runtime.module, fn, true, 2, { hooks, results: [] });
  let found: Recipe | undefined;
  const search: Search = new Search(bench, (input) => {
    const trial = bench.run(input, STEPS_TO_ARRIVE);
    const pinned = new Map(trial.world.variables.map(({ name, value }) => [name, value]));
    const recipe = { pinned, edits: new Map() };
    if (!trial.fault && isSound(original.run(recipe, 1))) {
      found = recipe;
      search.stop();
    }
    return trial;
  });
  search.allow(EFFORT / 3).guess([8, 40, 1], 'positive');
  search.allow(EFFORT / 3).pursueGoals();
  search.allow(EFFORT / 3).wander(60);
  return found;
}

class Chooser {
  private readonly steering;

  constructor(
    private readonly original: Original,
    private readonly trips: number,
    private readonly lanes: number,
  ) {
    this.steering = new Flow(original.body.fn).steering();
  }

  /** Sets one input so that the loop's count is `trips`. The trips are taken to grow with it. */
  private turn(recipe: Recipe, { key }: Drawn, origin = 0): Recipe | undefined {
    const { original, trips, lanes } = this;
    const tripsAt = (value: number): number => original.naturalTrips(pin(recipe, key, origin + value), trips);
    if (tripsAt(trips * lanes) === trips) return pin(recipe, key, origin + trips * lanes);
    let [low, high] = [0, 64 * (trips * lanes + 8)];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (tripsAt(middle) >= trips) high = middle;
      else low = middle + 1;
    }
    return tripsAt(low) === trips ? pin(recipe, key, origin + low) : undefined;
  }

  /** An integer that steers may be the count, and a pointer that steers may be the end of an earlier one's array. */
  count(recipe: Recipe, only?: string): { recipe: Recipe; count: string } | undefined {
    if (!this.original.plan.exit) return undefined;
    const inputs = this.original.run(recipe, 0).world.drawn.filter(({ origin }) => this.steering.has(origin));
    const [integers, pointers] = ['int', 'pointer'].map((kind) =>
      inputs.filter(({ type }) => type.kind === kind).slice(0, MOST_KNOBS),
    );
    const knobs = [
      ...integers.map((knob) => ({ knob, origin: 0 })),
      ...pointers.slice(1).map((knob, index) => ({ knob, origin: Number(pointers[index].value) })),
    ];
    for (const { knob, origin } of knobs.filter(({ knob }) => (only ?? knob.name) === knob.name)) {
      const turned = this.turn(recipe, knob, origin);
      if (turned) return { recipe: turned, count: knob.name };
    }
    return undefined;
  }

  /** The recipes that might reach the loop, the most readable first. */
  *entries(): Generator<Recipe> {
    const { original, trips, lanes, steering } = this;
    const edits = new Map<string, string>();
    yield { pinned: new Map(), edits };
    const integers = original.body.fn.parameters.filter(
      (each) => each.type.kind === 'int' && steering.has(each),
    );
    yield { pinned: new Map(integers.map((each) => [parameterName(each), (trips + 1) * lanes])), edits };
    const found = searchForEntry(original);
    if (found) yield found;
  }

  /** Changes one of the cells that were read last, until the run is as `wanted`. */
  private alter(
    recipe: Recipe,
    { world }: Outcome,
    wanted: (outcome: Outcome) => boolean,
  ): Recipe | undefined {
    const cells = world.drawn.filter(({ key }) => typeof key === 'number').slice(-3);
    const scalars = world.drawn.filter(({ key }) => typeof key === 'string').slice(0, MOST_KNOBS * 2);
    const others = [...cells, ...scalars].filter(({ type }) => isNumberType(type)).map(({ value }) => value);
    for (const { key, type, value: old } of cells.toReversed())
      for (const value of new Set(isNumberType(type) ? [...others, ...TELLING_VALUES] : [0])) {
        const altered = pin(recipe, key, value);
        if (value !== old && wanted(this.original.run(altered, this.trips))) return altered;
      }
    return undefined;
  }

  /** No side exit is taken, except that a loop without a count takes one in its last iteration. */
  data(start: Recipe): Recipe {
    const { original, trips } = this;
    const { exit: counted, sideExits } = original.plan;
    if (sideExits.length === 0) return start;
    const progress = ({ halt, begun, exit }: Outcome): number =>
      halt ? 0 : begun + Number(exit === counted && exit !== undefined) + Number(exit === undefined) / 2;
    const enough = counted ? trips + 1 : trips;
    const limit = original.spent + EFFORT;
    let [recipe, outcome] = [start, original.run(start, trips)];
    while (progress(outcome) < enough && original.spent < limit) {
      const reached = progress(outcome);
      const altered = this.alter(recipe, outcome, (next) => progress(next) > reached);
      if (!altered) return recipe;
      [recipe, outcome] = [altered, original.run(altered, trips)];
    }
    if (outcome.exit) return recipe;
    return this.alter(recipe, outcome, (next) => progress(next) === trips) ?? recipe;
  }
}

function withEdits(
  original: Original,
  base: Recipe,
  edits: readonly InputEdit[],
  trips: number,
  count?: string,
) {
  const refusals = new Map<string, string>();
  const wanted = new Map(edits.slice(0, MOST_EDITS).map(([name, text]) => [name.trim(), text]));
  for (const [name] of edits.slice(MOST_EDITS))
    refusals.set(name, `at most ${MOST_EDITS} values can be edited`);
  if (count !== undefined && wanted.delete(count))
    refusals.set(count, `${count} follows the trip count, so change that instead`);
  let recipe: Recipe = { ...base, edits: wanted };
  if (!isSound(original.run(recipe, trips))) {
    recipe = base;
    for (const [name, text] of wanted) {
      const next = { ...base, edits: new Map(recipe.edits).set(name, text) };
      const outcome = original.run(next, trips);
      if (isSound(outcome)) recipe = next;
      else
        refusals.set(
          name,
          `with ${name} = ${text} the code ${outcome.halt?.message ?? 'never reaches the loop'}`,
        );
    }
  }
  const { world } = original.run(recipe, trips);
  const read = new Set(world.drawn.map(({ name }) => name));
  for (const name of recipe.edits.keys()) {
    const refusal = read.has(name) ? world.refusals.get(name) : `this run reads no input called ${name}`;
    if (refusal !== undefined) refusals.set(name, refusal);
  }
  return { recipe, rejected: [...refusals].map(([name, message]) => ({ name, message })) };
}

/** The inputs, or why there are none. */
export function chooseInputs(
  original: Original,
  trips: number,
  lanes: number,
  edits: readonly InputEdit[],
): ChosenInputs | string {
  const chooser = new Chooser(original, trips, lanes);
  let trouble = 'no input was found that reaches the loop';
  for (const entry of chooser.entries()) {
    const { recipe: counted = entry, count } = chooser.count(entry) ?? {};
    const base = chooser.data(counted);
    const outcome = original.run(base, trips);
    if (outcome.halt) trouble = `on the inputs that were tried, the code ${outcome.halt.message}`;
    if (!isSound(outcome)) continue;
    const { recipe: edited, rejected } = withEdits(original, base, edits, trips, count);
    const isNatural = (recipe: Recipe): boolean =>
      !original.plan.exit || original.naturalTrips(recipe, trips) === trips;
    // An edit of where the loop starts moves where it must end.
    const again = count === undefined || isNatural(edited) ? undefined : chooser.count(edited, count)?.recipe;
    const recipe = again && isSound(original.run(again, trips)) ? again : edited;
    return { recipe, count, isNatural: isNatural(recipe), rejected };
  }
  return trouble;
}
