/** The record of one loop's expansion, for those who step through it. */
import { compareShortTrips } from '../execute/short-trips';
import type { Difference } from '../execute/verdicts';
import { hasSideEffects } from '../ir/edit';
import type { Module } from '../ir/module';
import { type Describe, listingOf, markChanges } from './listing';
import type { Peeler } from './peel';
import { type ScheduledBody, planExpansion } from './plan';
import { recordSteps, replayTo } from './record';
import { routeOf } from './route';
import { steerOriginal, steerPipeline } from './steering';
import type { PeelDetail, PeelStep, TripVerdict } from './steps';

export interface TraceContext {
  readonly module: Module;
  readonly assumeNoAlias: boolean;
  readonly describe: Describe;
  /** How the operation with this id reads on screen. */
  readonly textOf: (op: string) => string;
}

function observation({ kind }: Difference, culprit: string | undefined): string {
  const subject = culprit === undefined ? 'it' : `"${culprit}"`;
  switch (kind) {
    case 'stores-poison':
      return `${subject} stores a value that nobody computed`;
    case 'uses-poison':
      return `${subject} uses a value that nobody computed`;
    case 'stray-load':
    case 'stray-store':
      return `${subject} touches memory that the loop leaves alone`;
    case 'divides-by-zero':
      return `${subject} divides by zero`;
    case 'missing-store':
      return `${culprit === undefined ? 'a store' : subject} is left undone`;
    case 'wrong-memory':
      return 'it leaves a wrong value in memory';
    case 'wrong-result':
      return 'it ends with a wrong result';
    case 'wrong-call':
      return 'it makes a call with wrong arguments';
    case 'endless':
      return 'it never ends';
  }
}

function skippedStages({ blocks }: PeelStep, stages: number, trips: number): TripVerdict['skipped'] {
  const ran = new Set(
    routeOf(blocks, stages, trips).runs.map(({ iteration, copy }) => iteration * stages + copy.stage),
  );
  return Array.from({ length: trips * stages }, (_, index) => index)
    .filter((index) => !ran.has(index))
    .map((index) => ({ iteration: Math.floor(index / stages), stage: index % stages }));
}

export class PeelTrace {
  readonly steps: readonly PeelStep[];
  private compare?: ReturnType<typeof compareShortTrips>;

  constructor(
    private readonly input: ScheduledBody,
    private readonly context: TraceContext,
  ) {
    this.steps = recordSteps(input).map((step) => this.inWords(step));
  }

  detail(key: string, since?: string): PeelDetail | undefined {
    const index = this.steps.findIndex((step) => step.key === key);
    if (index < 0) return undefined;
    const earlier = this.steps.find((step) => step.key === since) ?? this.steps[Math.max(0, index - 1)];
    const peeler = replayTo(this.input, key);
    const { describe } = this.context;
    const renamed = new Map(index > 0 ? [[this.input.header, peeler.blocks.kernel.label]] : []);
    const code = markChanges(
      listingOf(replayTo(this.input, earlier.key), describe),
      listingOf(peeler, describe),
      renamed,
    );
    return { key, code, verdicts: this.verdicts(this.steps[index], peeler) };
  }

  private inWords(step: PeelStep): PeelStep {
    const { edit } = step;
    if (edit.kind !== 'make-exit' && edit.kind !== 'finish-exit') return step;
    const { exit, sideExits } = planExpansion(this.input);
    const values = (edit.kind === 'make-exit' ? exit : sideExits[edit.index])?.liveOuts ?? [];
    return { ...step, edit: { ...edit, liveOuts: values.map(this.context.describe) } };
  }

  /** Really runs each short trip through the state, with its links made for the trial. */
  private verdicts(step: PeelStep, peeler: Peeler): TripVerdict[] {
    const { module, assumeNoAlias, textOf } = this.context;
    const { plan, all } = peeler.blocks;
    if (!plan.exit || step.shortTrips === 'none' || step.shortTrips === 'folded') return [];
    const compare = (this.compare ??= compareShortTrips({
      module,
      before: steerOriginal(peeler, plan.exit),
      assumeNoAlias,
      maxTrips: plan.stages - 1,
    }));
    const pipeline = steerPipeline(peeler, plan.exit);
    const clones = new Map(
      all.flatMap((block) => block.clones.map(({ instruction, origin }) => [instruction.id, origin])),
    );
    return Array.from({ length: plan.stages - 1 }, (_, index): TripVerdict => {
      const trips = index + 1;
      const skipped = skippedStages(step, plan.stages, trips);
      const result = compare(pipeline, trips);
      // The data of one run may happen not to need a guarded store or an exit. Other data will.
      const missed = plan.body.find(
        ({ instruction, stage }) =>
          hasSideEffects(instruction) && skipped.some((each) => each.stage === stage),
      );
      if (result === 'same' && missed)
        return { trips, outcome: 'wrong', observed: `"${textOf(missed.op)}" is never run`, skipped };
      if (typeof result === 'string')
        return { trips, outcome: result === 'same' ? 'right' : 'untested', skipped };
      const culprit = clones.get(result.instruction ?? '')?.op;
      return { trips, outcome: 'wrong', observed: observation(result, culprit && textOf(culprit)), skipped };
    });
  }
}
