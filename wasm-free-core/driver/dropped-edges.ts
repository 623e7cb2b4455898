/** Dependences that the user has told the scheduler to ignore. */
import { type DroppedEdge, namesEdge } from '../document/document';
import type { ScheduledLoop } from '../results';
import type { Problem } from '../schedule/problem';
import type { Session } from './session';

const appliesTo = (dropped: DroppedEdge, name: string): boolean => (dropped.function ?? name) === name;

/** Only an edge through memory can go: without a value edge an operand would be read before it exists. */
export function withoutDropped(problem: Problem, name: string, all: readonly DroppedEdge[] = []): Problem {
  const dropped = all.filter((each) => appliesTo(each, name));
  if (dropped.length === 0) return problem;
  const edges = problem.edges.filter(
    (edge) => !edge.memory || !dropped.some((each) => namesEdge(each, edge, problem.ops)),
  );
  return { ...problem, edges };
}

function objectionTo(dropped: DroppedEdge, loops: readonly ScheduledLoop[]): string | undefined {
  const problems = loops
    .filter((loop) => appliesTo(dropped, loop.function))
    .map(({ problem }) => problem)
    .filter(({ ops }) => [dropped.from, dropped.to].every((end) => ops.some(({ id }) => id === end)));
  if (problems.length === 0) return 'no loop has both operations; name them by their ids in the report';
  const stays = problems.some(({ ops, edges }) => edges.some((edge) => namesEdge(dropped, edge, ops)));
  return stays ? 'it carries a value or a branch, and only a memory edge can go' : undefined;
}

/** Warns of each that had no effect. A declined loop shows no operations, so then nothing can be said. */
export function checkDroppedEdges(session: Session): void {
  const loops = session.loops.filter((loop) => loop.status !== 'declined');
  if (loops.length === 0 || loops.length < session.loops.length) return;
  for (const dropped of session.input.options?.droppedEdges ?? []) {
    const objection = objectionTo(dropped, loops);
    if (objection)
      session.report(
        'warning',
        'edge-not-dropped',
        `the edge from ${dropped.from} to ${dropped.to} was not dropped: ${objection}`,
      );
  }
}
