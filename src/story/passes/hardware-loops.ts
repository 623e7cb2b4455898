/** The chapter on hardware loops: who may have the counter, and then the counter itself. */
import type { CounterDecision, CounterExit, HardwareLoopTrace } from '../../../wasm-free-core';
import type { Narration } from '../step';
import { asSentence } from '../words';
import type { PassStep, PassSteps } from './pass-story';

export interface HardwareLoopScene {
  readonly trace: HardwareLoopTrace;
  readonly loop: CounterDecision;
  readonly shows: 'target' | 'exits' | 'counter';
  /** The exit that has the counter, or that only the latch rule keeps from having it. */
  readonly exit?: CounterExit;
}

const failuresOf = ({ checks }: Pick<CounterExit, 'checks'>): CounterExit['checks'] =>
  checks.filter(({ verdict }) => verdict === 'fails');

function counterExit({ exits, outcome }: CounterDecision): CounterExit | undefined {
  if (outcome.kind === 'converted') return exits.find(({ block }) => block === outcome.block);
  if (outcome.by !== 'exits') return undefined;
  return exits.find((exit) => failuresOf(exit).every(({ condition }) => condition === 'latch'));
}

function narrateTarget({ trace: { machine }, loop }: HardwareLoopScene): Narration {
  const objection = loop.targetChecks.find(({ verdict }) => verdict === 'fails');
  if (objection)
    return {
      title: `${machine} will not count the loop at ${loop.header}.`,
      // A count that does not fit is refused whoever chooses the counter.
      body: `${asSentence(objection.because)}${objection.condition === 'narrow-count' ? '' : ' Choose a counter above to set the target’s own conditions aside.'}`,
    };
  return {
    title: `The loop at ${loop.header} meets the conditions that ${machine} adds.`,
    body: asSentence(loop.targetChecks.map(({ because }) => because).join('; ')),
  };
}

function narrateExits({ loop: { header, exits, outcome }, exit }: HardwareLoopScene): Narration {
  if (outcome.kind === 'refused') {
    if (outcome.by === 'target')
      return {
        title: 'An exit passes every check, but the target has already refused the loop.',
        body: 'The loop keeps its step, compare and branch, and each takes a unit in every iteration.',
      };
    const title = exit
      ? `${exit.test} is a count, but ${exit.block} is not the latch.`
      : outcome.by === 'loop'
        ? `The loop at ${header} cannot have a counter, at any exit.`
        : `No exit of the loop at ${header} can be handed to a counter.`;
    return { title, body: `It gets none: ${outcome.because}.` };
  }
  const others = exits.filter((each) => each !== exit);
  const rest =
    others.length === 0
      ? 'A counter that starts there and falls by 1 at each test reaches 0 at the same moment.'
      : others.length === 1
        ? `The exit that tests ${others[0].test} stays as it is.`
        : `The other ${others.length} exits stay as they are.`;
  const isWaived = exit?.checks.some(({ verdict }) => verdict === 'ignored');
  return {
    title: isWaived
      ? `${outcome.block} is not the latch, and the pass has been told not to mind.`
      : `The test ${exit?.test} only counts, so hardware can do it.`,
    body: `Before the loop starts, it is known how often ${outcome.block} will make this test: ${exit?.runs} times${others.length > 0 ? ' at most' : ''}. ${rest}`,
  };
}

function narrateLatchRule(
  { trace, loop: { header, latch, outcome } }: HardwareLoopScene,
  { block, runs }: CounterExit,
): Narration {
  if (trace.counter === 'implicit')
    return {
      title: `An implicit counter can be decremented in ${block}, though that is no latch.`,
      body: `It is set to ${runs} and lives outside the program’s values, so no edge has to carry it. Only a counter in the latch is free, though. Switch to a register, and the same loop is refused.`,
    };
  if (outcome.kind === 'converted')
    return {
      title: `The phi now names an edge from ${block} to ${header}, and there is none.`,
      body: `Control comes back from ${latch}, for which the phi has no value. The next step shows what the verifier makes of that.`,
    };
  return {
    title: 'The latch rule: the phi needs the decremented count on the back edge.',
    body: `This is what the pass refuses to build. The block that decrements must hand the count to the phi as it branches back, but the back edge leaves ${latch}, not ${block}. Rotate the loop, and the test moves to the latch.`,
  };
}

function narrateCounter(scene: HardwareLoopScene, exit: CounterExit): Narration {
  const { trace, loop } = scene;
  if (exit.block !== loop.latch) return narrateLatchRule(scene, exit);
  const how =
    trace.counter === 'register'
      ? 'The count is a value: the latch decrements it, and the back edge carries it to a phi.'
      : 'The count is kept out of sight, so the loop needs no phi for it.';
  const entry = loop.outcome.kind === 'converted' && loop.outcome.entryTest;
  return {
    title: `The counter starts at ${exit.runs}, and ${exit.test} is no longer tested.`,
    body: [
      how,
      'Decrement, test and branch are the hardware’s, and take no unit.',
      entry && 'Starting the counter also skips the loop if the count is 0.',
      loop.parent !== undefined && 'The loop round this one gets none: a nest has one counter.',
    ]
      .filter(Boolean)
      .join(' '),
  };
}

/** The loop round this one that took the counter instead. */
function countedAncestor(
  { loops }: HardwareLoopTrace,
  { parent }: CounterDecision,
): CounterDecision | undefined {
  const byHeader = new Map<string | undefined, CounterDecision>(loops.map((each) => [each.header, each]));
  let outer = byHeader.get(parent);
  while (outer?.outcome.kind === 'refused') outer = byHeader.get(outer.parent);
  return outer;
}

export const hardwareLoopsSteps: PassSteps<HardwareLoopTrace, HardwareLoopScene> = (trace, setting) => {
  const loop = trace.loops.find(({ header }) => header === setting.loop.header);
  if (!loop) return [];
  const outer = countedAncestor(trace, loop);
  // A loop that nothing counts is simply not this pass's business.
  if (!outer && loop.exits.every(({ runs }) => runs === undefined)) return [];

  const steps: PassStep<HardwareLoopScene>[] = [];
  const add = (
    key: string,
    shows: HardwareLoopScene['shows'],
    of: CounterDecision,
    tell: (scene: HardwareLoopScene) => Narration,
  ): void => {
    const scene = { trace, loop: of, shows, exit: counterExit(of) };
    steps.push({ key, section: key, scene, narrate: () => tell(scene) });
  };
  const exit = counterExit(loop);
  const isVetoed = loop.outcome.kind === 'refused' && loop.outcome.by === 'target';
  const hasFitExit = loop.exits.some((each) => failuresOf(each).length === 0);
  if (loop.targetChecks.length > 0) add('target', 'target', loop, narrateTarget);
  if (!isVetoed || hasFitExit) add('exits', 'exits', loop, narrateExits);
  if (exit) add('counter', 'counter', loop, (scene) => narrateCounter(scene, exit));
  if (outer)
    add('nest', 'counter', outer, (scene) => ({
      title: `The counter is still free, so the outer loop at ${outer.header} takes it.`,
      body: `Inner loops are asked first, since they run most often. None could use it, so it stands in for ${scene.exit?.test}, and starts at ${scene.exit?.runs}.`,
    }));
  return steps;
};
