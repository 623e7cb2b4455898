import type { Func } from '../ir/module';
import type { Expansion } from '../results';
import { assemble } from './assemble';
import { Peeler } from './peel';
import type { ScheduledBody } from './plan';

/** Runs the peeling expander to its end. */
export function expand(input: ScheduledBody): { fn: Func; expansion: Expansion } {
  const peeler = new Peeler(input);
  const moves = [...peeler.edits()].flatMap((edit) =>
    edit.kind === 'hop' ? [{ stage: edit.copy.stage, from: edit.from, to: edit.to }] : [],
  );
  const { prologs, kernel, epilogs } = peeler.blocks;
  return {
    fn: assemble(peeler.blocks, peeler.linked),
    expansion: {
      style: 'peel',
      prologs: prologs.map(({ label }) => label),
      kernel: kernel.label,
      epilogs: epilogs.map(({ label, windows }) => ({
        block: label,
        stages: windows.flat().map(({ stage }) => stage),
      })),
      moves,
    },
  };
}
