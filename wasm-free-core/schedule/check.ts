/**
 * The judge of every schedule: a heuristic's, a student's or one read from a link. It works from the problem's
 * definition alone and shares no code with the schedulers, so that a fault of theirs cannot hide itself.
 */
import { counted } from '../wording';
import { pinText, stageCount, type Problem, type Schedule } from './problem';

export type Violation =
  | { readonly kind: 'bad-ii'; readonly ii: number }
  | { readonly kind: 'extra-placements'; readonly count: number }
  | { readonly kind: 'unplaced'; readonly op: number }
  | { readonly kind: 'bad-cycle'; readonly op: number; readonly cycle: number }
  | { readonly kind: 'bad-alternative'; readonly op: number; readonly alternative: number }
  | { readonly kind: 'too-early'; readonly edge: number; readonly cyclesShort: number }
  | {
      readonly kind: 'unit-overbooked';
      readonly unit: string;
      readonly row: number;
      readonly ops: readonly number[];
    }
  | { readonly kind: 'first-cycle'; readonly cycle: number }
  | {
      readonly kind: 'branch-misplaced';
      readonly op: number;
      readonly cycle: number;
      readonly required: number;
    }
  /** `row` is where it is, and `pin` is its `Operation.row`. */
  | { readonly kind: 'off-its-row'; readonly op: number; readonly row: number; readonly pin: number }
  | { readonly kind: 'too-many-stages'; readonly stages: number; readonly limit: number };

/** Every violation. Operations with a malformed placement are reported, and the others are still judged. */
export function checkSchedule(problem: Problem, schedule: Schedule): Violation[] {
  const { ii } = schedule;
  if (!Number.isSafeInteger(ii) || ii < 1) return [{ kind: 'bad-ii', ii }];
  const malformed = problem.ops.map((_, op) => checkPlacement(problem, schedule, op));
  const isPlaced = malformed.map((violation) => violation === undefined);
  return [
    ...malformed.filter((violation) => violation !== undefined),
    ...checkEdges(problem, schedule, isPlaced),
    ...checkUnits(problem, schedule, isPlaced),
    ...checkPins(problem, schedule, isPlaced),
    ...checkShape(problem, schedule, isPlaced),
  ];
}

function checkPlacement({ ops }: Problem, { placements }: Schedule, op: number): Violation | undefined {
  const placement = placements.at(op);
  if (!placement) return { kind: 'unplaced', op };
  const { cycle, alternative } = placement;
  if (!Number.isSafeInteger(cycle) || cycle < 0) return { kind: 'bad-cycle', op, cycle };
  const exists = Number.isInteger(alternative) && alternative >= 0 && alternative < ops[op].uses.length;
  return exists ? undefined : { kind: 'bad-alternative', op, alternative };
}

function checkEdges({ edges }: Problem, { ii, placements }: Schedule, isPlaced: boolean[]): Violation[] {
  const violations: Violation[] = [];
  edges.forEach(({ from, to, latency, distance }, edge) => {
    if (!isPlaced[from] || !isPlaced[to]) return;
    const cyclesShort = placements[from].cycle + latency - (placements[to].cycle + distance * ii);
    if (cyclesShort > 0) violations.push({ kind: 'too-early', edge, cyclesShort });
  });
  return violations;
}

function checkUnits({ ops, units }: Problem, { ii, placements }: Schedule, isPlaced: boolean[]): Violation[] {
  const eachUse = (visit: (unit: string, row: number, op: number) => void): void =>
    ops.forEach(({ uses }, op) => {
      if (!isPlaced[op]) return;
      const { cycle, alternative } = placements[op];
      const held = uses[alternative];
      for (let at = 0; at < held.length; at++) visit(held[at].unit, (cycle + held[at].offset) % ii, op);
    });

  // Most schedules are legal, so the holders are named only once counting has found too many.
  const left = new Map<string, Map<number, number>>();
  let isOverbooked = false;
  eachUse((unit, row) => {
    let byRow = left.get(unit);
    if (!byRow) left.set(unit, (byRow = new Map<number, number>()));
    const room = (byRow.get(row) ?? units.get(unit) ?? 0) - 1;
    byRow.set(row, room);
    isOverbooked ||= room < 0;
  });
  if (!isOverbooked) return [];

  const cells = new Map<string, Violation & { kind: 'unit-overbooked'; ops: number[] }>();
  eachUse((unit, row, op) => {
    if ((left.get(unit)?.get(row) ?? 0) >= 0) return;
    const key = `${row} ${unit}`;
    if (!cells.get(key)?.ops.push(op)) cells.set(key, { kind: 'unit-overbooked', unit, row, ops: [op] });
  });
  return [...cells.values()];
}

function checkPins({ ops }: Problem, { ii, placements }: Schedule, isPlaced: boolean[]): Violation[] {
  const violations: Violation[] = [];
  ops.forEach(({ row: pin }, op) => {
    if (pin === undefined || !isPlaced[op]) return;
    const row = placements[op].cycle % ii;
    if (row !== pin && row - ii !== pin) violations.push({ kind: 'off-its-row', op, row, pin });
  });
  return violations;
}

function checkShape(problem: Problem, { ii, placements }: Schedule, isPlaced: boolean[]): Violation[] {
  const { ops, closingBranch: op, maxStages: limit = Infinity } = problem;
  const violations: Violation[] = [];
  if (placements.length > ops.length)
    violations.push({ kind: 'extra-placements', count: placements.length - ops.length });

  // While an operation is unplaced, it may yet be the one that takes cycle 0.
  const placed = placements.filter((_, index) => isPlaced[index]);
  const first = placed.reduce((least, { cycle }) => Math.min(least, cycle), Infinity);
  // Moving a schedule by less than a stage would take a pinned operation off its row.
  const latestStart = ops.some(({ row }) => row !== undefined) ? ii - 1 : 0;
  if (ops.length > 0 && placed.length === ops.length && first > latestStart)
    violations.push({ kind: 'first-cycle', cycle: first });

  if (op !== undefined && isPlaced[op] && placements[op].cycle !== ii - 1)
    violations.push({ kind: 'branch-misplaced', op, cycle: placements[op].cycle, required: ii - 1 });

  const stages = stageCount({ ii, placements: placed });
  if (stages > limit) violations.push({ kind: 'too-many-stages', stages, limit });
  return violations;
}

export function describeViolation({ ops, edges, units }: Problem, violation: Violation): string {
  switch (violation.kind) {
    case 'bad-ii':
      return `II must be a whole number of at least 1, not ${violation.ii}.`;
    case 'extra-placements':
      return `The schedule places ${counted(violation.count, 'operation')} more than the loop has.`;
    case 'unplaced':
      return `${ops[violation.op].id} is not placed.`;
    case 'bad-cycle':
      return `${ops[violation.op].id} is in cycle ${violation.cycle}, but cycles are whole numbers from 0.`;
    case 'bad-alternative':
      return `${ops[violation.op].id} has no alternative ${violation.alternative}.`;
    case 'too-early': {
      const { from, to, latency, distance } = edges[violation.edge];
      const source = ops[from].id + (distance > 0 ? ` of ${counted(distance, 'iteration')} before` : '');
      return `${ops[to].id} issues ${counted(violation.cyclesShort, 'cycle')} too early: it must come at least ${counted(latency, 'cycle')} after ${source}.`;
    }
    case 'unit-overbooked': {
      const { unit, row, ops: holders } = violation;
      const names = [...new Set(holders)].map((op) => ops[op].id).join(', ');
      return `Row ${row} needs ${holders.length} of unit ${unit} (for ${names}), but the machine has ${units.get(unit) ?? 0}.`;
    }
    case 'first-cycle':
      return `The schedule must begin in ${ops.some(({ row }) => row !== undefined) ? 'stage' : 'cycle'} 0, not in cycle ${violation.cycle}.`;
    case 'branch-misplaced':
      return `${ops[violation.op].id} closes the kernel, so it must issue in cycle ${violation.required}, not ${violation.cycle}.`;
    case 'off-its-row':
      return `${ops[violation.op].id} is pinned to ${pinText(violation.pin)} of the kernel, but issues in row ${violation.row}.`;
    case 'too-many-stages':
      return `With ${violation.stages} stages the kernel would never run: the loop has at most ${counted(violation.limit, 'iteration')}.`;
  }
}
