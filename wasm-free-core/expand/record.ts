/** Replays the expander and writes down each step. Nothing here runs unless someone steps through a loop. */
import { Peeler } from './peel';
import type { PipelineBlock } from './pipeline-blocks';
import type { ScheduledBody } from './plan';
import type { PeelEdit, PeelStep, PeeledBlock } from './steps';

export function stepKey(edit: PeelEdit): string {
  if (edit.kind === 'hop') return `hop-s${edit.copy.stage}-a${edit.copy.age}-to${edit.to}`;
  return edit.kind === 'peel-prolog' || edit.kind === 'peel-epilog'
    ? `${edit.kind.slice('peel-'.length)}-${edit.index}`
    : edit.kind;
}

/** The expander just after the step with this key. Before the first edit, its blocks are still empty. */
export function replayTo(input: ScheduledBody, key: string): Peeler {
  const peeler = new Peeler(input);
  if (key !== 'original') for (const edit of peeler.edits()) if (stepKey(edit) === key) break;
  return peeler;
}

function shortTripsAfter(
  edit: PeelEdit,
  { blocks: { epilogs, plan, input } }: Peeler,
): PeelStep['shortTrips'] {
  if (edit.kind === 'link-short-trips' || edit.kind === 'remove-dead-phis')
    return input.knownTrips === undefined ? 'linked' : 'folded';
  const isComplete = plan.stages > 1 && epilogs.length === plan.stages - 1;
  return isComplete && (edit.kind !== 'peel-epilog' || plan.stages === 2) ? 'trial' : 'none';
}

export function recordSteps(input: ScheduledBody): PeelStep[] {
  const peeler = new Peeler(input);
  const { blocks } = peeler;
  const { stages, preheader } = blocks.plan;
  const entry: PeeledBlock = { label: preheader, role: 'entry', index: 0, windows: [] };
  const oneIteration = Array.from({ length: stages }, (_, stage) => [
    { key: `kernel0-s${stage}`, stage, age: 0 },
  ]);
  const steps: PeelStep[] = [
    {
      key: 'original',
      edit: { kind: 'original' },
      blocks: [entry, { label: input.header, role: 'loop', index: 0, windows: oneIteration }],
      shortTrips: 'none',
      phis: blocks.tally,
      drainCycles: 0,
    },
  ];

  const drawn = new Map<PipelineBlock, PeeledBlock>();
  const draw = (block: PipelineBlock): PeeledBlock => {
    const { label, role, index, windows } = block;
    const known = drawn.get(block);
    const current = known?.windows === windows ? known : { label, role, index, windows };
    drawn.set(block, current);
    return current;
  };
  blocks.tally = { added: 0, rewired: 0, removed: 0 };
  for (const edit of peeler.edits()) {
    steps.push({
      key: stepKey(edit),
      edit,
      blocks: [entry, ...blocks.all.map(draw)],
      shortTrips: shortTripsAfter(edit, peeler),
      phis: blocks.tally,
      drainCycles: blocks.epilogs.reduce((sum, { windows }) => sum + windows.length, 0) * input.schedule.ii,
    });
    blocks.tally = { added: 0, rewired: 0, removed: 0 };
  }
  return steps;
}
