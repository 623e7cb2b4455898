/** Loads that run ahead of the exit that guards them. */
import { Declined } from '../diagnostics';
import type { ScheduledBody } from '../expand/plan';
import { accessOf } from '../ir/access';
import type { Func } from '../ir/module';
import type { OperationLabel, Speculation } from '../results';
import type { Edge, Problem, Schedule } from '../schedule/problem';
import { solve } from '../schedule/solve';

/** The II of the same loop on the same machine, with the control edges of its loads added or taken away. */
function iiOtherwise(problem: Problem, guards: readonly Edge[], allowed: boolean): number | undefined {
  const lifted = new Set(guards);
  const edges = allowed ? [...problem.edges, ...guards] : problem.edges.filter((edge) => !lifted.has(edge));
  try {
    return solve({ ...problem, edges }, {}, (_, pass) => pass()).schedule.ii;
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}

/** `guards` are the control edges from exits to loads. They are in the problem unless speculation is `allowed`. */
export function speculationIn(
  problem: Problem,
  { ii, placements }: Schedule,
  guards: readonly Edge[],
  allowed: boolean,
): Speculation {
  const isEarly = ({ from, to, latency, distance }: Edge): boolean =>
    placements[to].cycle + distance * ii < placements[from].cycle + latency;
  return {
    allowed,
    loads: guards.filter(isEarly).map(({ from, to, distance }) => ({ op: to, passes: from, distance })),
    iiOtherwise: iiOtherwise(problem, guards, allowed),
  };
}

/** What such a load says about its result may be false for an iteration that does not exist, so only its type tag stays. */
export function markSpeculative(
  { fn, operations }: Pick<ScheduledBody, 'fn' | 'operations'>,
  { loads }: Speculation,
): Func {
  const early = new Set(loads.flatMap(({ op }) => operations[op].instructions));
  const blocks = fn.blocks.map((block) => ({
    ...block,
    instructions: block.instructions.map((each) => {
      const tbaa = each.metadata?.tbaa;
      return early.has(each.id) && accessOf(each)
        ? { ...each, metadata: { ...(tbaa && { tbaa }), speculative: '!{}' } }
        : each;
    }),
  }));
  return { ...fn, blocks };
}

/** `load.s`, after Itanium's `ld.s`. */
export const labelSpeculative = (
  labels: readonly OperationLabel[],
  { loads }: Speculation,
): OperationLabel[] =>
  labels.map((label, op) =>
    loads.some((load) => load.op === op)
      ? { ...label, text: label.text.replace(/^load /, 'load.s ') }
      : label,
  );
