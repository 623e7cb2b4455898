/**
 * Picks among the ways to select a loop, by their bounds on II.
 *
 * Fusing saves an operation, but it can put a slow one on a recurrence, or move work onto the busiest unit. So we
 * start with everything fused and descend: each round tries to undo what lies on the binding recurrence or unit, and
 * to regroup sums, and keeps the best. The first selection stands unless another has a lower bound.
 */
import { Declined, type Remark } from '../diagnostics';
import { instructionsOf } from '../ir/edit';
import type { Func } from '../ir/module';
import { measureCycle, recurrentComponents } from '../schedule/recurrence-bound';
import { resourceBounds } from '../schedule/resource-bound';
import type { PassContext } from '../transform/pass';
import type { MachineOperation, PassedOver } from './cover';
import { buildGraph } from './dependence-graph';
import { labelOperations } from './labels';
import { isOptional } from './match';
import { associativeTrees } from './reassociate';
import { type Choices, type Selection, select } from './select';

/** Each trial selects the loop again, so a large function gets fewer, and always one. */
const MAX_TRIALS = 32;
const INSTRUCTIONS_TRIED = 4000;

const NONE: PassedOver = new Map();

interface Trial {
  readonly choices: Choices;
  readonly selection: Selection;
  readonly bound: number;
  /** Less is better: the bound, how many limits reach it, the busiest unit's load, the number of operations. */
  readonly score: readonly number[];
  /** The operations that set the bound and could be selected otherwise. */
  readonly suspects: readonly string[];
  readonly boundByRecurrence: boolean;
}

const hasAlternative = ({ match }: MachineOperation): boolean => match !== undefined && isOptional(match);

function measure(selection: Selection, choices: Choices, context: PassContext): Trial {
  const { problem } = buildGraph(selection, labelOperations(selection), context);
  const resources = resourceBounds(problem);
  const recurrences = recurrentComponents(problem).map(({ critical = [] }) => ({
    ops: critical.map(({ from }) => from),
    bound: critical.length > 0 ? measureCycle(critical).bound : 1,
  }));
  const bound = Math.max(1, resources.at(0)?.bound ?? 1, recurrences.at(0)?.bound ?? 1);
  const binding = [...recurrences, ...resources].filter((limit) => limit.bound === bound);
  const suspects = [...new Set(binding.flatMap(({ ops }) => ops))]
    .map((op) => selection.operations[op])
    .filter(hasAlternative);
  const load = resources.length > 0 ? resources[0].demand / resources[0].supply : 0;
  return {
    choices,
    selection,
    bound,
    score: [bound, binding.length, load, problem.ops.length],
    suspects: suspects.map(({ main }) => main.id),
    boundByRecurrence: bound > (resources.at(0)?.bound ?? 1),
  };
}

const compare = (a: Trial, b: Trial): number =>
  a.score.map((part, index) => part - b.score[index]).find((gap) => gap !== 0) ?? 0;

function movesFrom(
  { choices, suspects, bound, boundByRecurrence }: Trial,
  hasTrees: boolean,
  fuses: boolean,
): Choices[] {
  if (bound === 1) return [];
  const passingOver = (ids: readonly string[], count: number): Choices => {
    const added = ids.map((id) => [id, (choices.passedOver.get(id) ?? 0) + count] as const);
    return { ...choices, passedOver: new Map([...choices.passedOver, ...added]) };
  };
  return [
    ...(suspects.length > 0 ? [passingOver(suspects, Infinity)] : []),
    ...(hasTrees && !choices.reassociate && (boundByRecurrence || fuses)
      ? [{ reassociate: true, passedOver: NONE }]
      : []),
    ...suspects.map((id) => passingOver([id], 1)),
  ];
}

function explain(first: Trial, best: Trial): Remark[] {
  const gain = `the bound on II falls from ${first.bound} to ${best.bound}`;
  const { operations } = first.selection;
  const changed = operations.filter(
    (each) => best.choices.passedOver.has(each.main.id) && hasAlternative(each),
  );
  const labels = labelOperations({ ...first.selection, operations: changed });
  return [
    ...(best.choices.reassociate
      ? [{ message: `Regrouped integer arithmetic so that its latest term comes last: ${gain}.` }]
      : []),
    ...changed.map(({ main, className }, index) => ({
      message: `"${labels[index].text}" could be one operation of class ${className}, but is selected otherwise: ${gain}.`,
      span: main.span,
    })),
  ];
}

export function selectBest(fn: Func, header: string, context: PassContext): Selection {
  const plain: Choices = { reassociate: false, passedOver: NONE };
  const selection = select(fn, header, context, plain);
  const hasTrees = associativeTrees(selection.source).length > 0;
  if (!hasTrees && !selection.operations.some(hasAlternative)) return selection;
  const fuses = context.machine.rules.some(({ pattern }) =>
    pattern.operands.some(({ kind }) => kind === 'operation'),
  );

  const attempt = (choices: Choices): Trial[] => {
    try {
      return [measure(select(fn, header, context, choices), choices, context)];
    } catch (error) {
      // Undoing groups can take a loop past a limit.
      if (error instanceof Declined) return [];
      throw error;
    }
  };
  const first = measure(selection, plain, context);
  let [current, best] = [first, first];
  for (
    let left = Math.min(MAX_TRIALS, Math.ceil(INSTRUCTIONS_TRIED / instructionsOf(fn).length));
    left > 0;
  ) {
    const moves = movesFrom(current, hasTrees, fuses).slice(0, left);
    left -= moves.length;
    const next = moves.flatMap(attempt).sort(compare).at(0);
    if (!next || compare(next, current) >= 0) break;
    current = next;
    if (next.bound < best.bound) best = next;
  }
  return best === first
    ? selection
    : { ...best.selection, remarks: [...best.selection.remarks, ...explain(first, best)] };
}
