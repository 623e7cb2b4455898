import type { Func } from '../ir/module';
import type { Expansion } from '../results';
import { stageCount } from '../schedule/problem';
import { assemble } from './assemble';
import { copiesOf } from './copies';
import type { Expander } from './expander';
import { Peeler } from './peel';
import type { ScheduledBody } from './plan';

/** Runs the peeling expander to its end. */
export function expand(input: ScheduledBody): { fn: Func; expansion: Expansion } {
  const peeler = new Peeler(input);
  const moves = [...peeler.edits()].flatMap((edit) =>
    edit.kind === 'hop' ? [{ stage: edit.copy.stage, from: edit.from, to: edit.to }] : [],
  );
  const {
    blocks: { prologs, kernel, epilogs },
    sides,
  } = peeler;
  const { fn, sourceOf } = assemble(peeler);
  return {
    fn,
    expansion: {
      style: 'peel',
      prologs: prologs.map(({ label }) => label),
      kernel: kernel.label,
      epilogs: epilogs.map(({ label, windows }) => ({
        block: label,
        stages: windows.flat().map(({ stage }) => stage),
      })),
      moves,
      sideExits: sides.finishes.map(({ exit, label }) => ({
        op: exit.planned.op,
        epilogs: sides.epilogs.filter((each) => each.exit === exit).map((each) => each.label),
        finish: label,
        branches: sides.copiesOf(exit).map(({ branch }) => ({
          from: sourceOf(branch.instruction.id),
          to: sides.targetOf(branch).label,
          age: branch.copy.age,
        })),
      })),
    },
  };
}

/** It serves every loop. Prologs and epilogs together hold S - 1 more copies of each operation. */
export const peeling: Expander = {
  refusal: () => undefined,
  expand,
  cost: (body, machine) => ({
    operations: body.operations.length * stageCount(body.schedule),
    copies: copiesOf(body, machine),
    unroll: 1,
  }),
};
