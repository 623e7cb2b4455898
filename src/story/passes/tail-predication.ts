/** The chapter on tail predication: the lanes as they come, the checks, the vctp, and the form that the loop ends in. */
import {
  type MaskDecision,
  type OperationLabel,
  type TailForm,
  type TailOperation,
  type TailTrace,
  counted,
} from '../../../wasm-free-core';
import type { Narration } from '../step';
import { type Walk, elementsOf, laneRows, lastRow, plainWalk, tripsOf, walkOf } from './lane-rows';
import type { PassStep, PassSteps } from './pass-story';

export interface MaskScene {
  /** What stands beside the lanes of the lane mask. */
  readonly kind: 'mask' | 'checks' | 'vctp';
  readonly mask: MaskDecision;
  readonly walk?: Walk;
}

export interface FormScene {
  readonly kind: 'form';
  readonly form: TailForm;
  readonly walk: Walk;
  /** What the source calls the number of elements. */
  readonly total: string;
  readonly stages: number;
  readonly labels: readonly OperationLabel[];
}

export type TailScene = MaskScene | FormScene;

/** The operations that a mask would apply to. Those that have one of their own come first. */
export const vectorWork = ({ operations }: TailForm): TailOperation[] =>
  ['predicated', 'plain'].flatMap((wanted) => operations.filter(({ role }) => role === wanted));

const number = (value: number): string => value.toLocaleString('en').replace('-', '−');

function lanesNarration(
  { lanes, index, elements: total, induction, surplusTrips }: MaskDecision,
  walk: Walk,
  elements: number,
): Narration {
  const { iteration, before } = lastRow(walk, elements);
  const supposed = [
    ...(induction?.start.value === undefined ? [`${induction?.start.text} is 0`] : []),
    ...(surplusTrips === undefined ? ['the loop ends with its elements'] : []),
  ];
  const supposing = supposed.length > 0 ? `, supposing that ${supposed.join(' and ')}` : '';
  const ending =
    before === lanes
      ? 'the last one happens to be full'
      : `the last has work for ${before === 0 ? 'none' : before} of its ${lanes} lanes`;
  return {
    title: 'A lane mask keeps the last vector from running past the end.',
    body: `${counted(elements, 'element')} ${elements === 1 ? 'takes' : 'take'} ${counted(iteration + 1, 'iteration')}${supposing}, and ${ending}. A lane is on where ${index} + lane < ${total?.text}, which takes a vector add and a vector compare each time round.`,
  };
}

function checksNarration({ checks, vctp, index }: MaskDecision): Narration {
  const failure = checks.find(({ holds }) => holds === false);
  if (failure)
    return {
      title: 'A check fails, so the lane mask stays.',
      body: `Here ${failure.finding}. A vctp sees only a count of the elements that are left, so every check must hold before it can stand in for the mask.`,
    };
  const floor = vctp?.saturates
    ? ' Nothing keeps an empty run out of this loop, so the count will stop at 0.'
    : '';
  return {
    title: 'Would a count of the elements that are left give the same mask?',
    body: `Only if it falls as fast as ${index} rises, and the loop ends before it drops below 0. All ${checks.length} checks hold.${floor}`,
  };
}

function vctpNarration({ vctp, lanes, index }: MaskDecision, walk: Walk, elements: number): Narration {
  const rows = laneRows(walk, elements);
  const counts = rows.map(
    ({ left, iteration }, row) =>
      `${iteration > row && iteration - 1 !== rows[row - 1].iteration ? '…, ' : ''}${number(left)}`,
  );
  if (vctp)
    return {
      title: `The mask becomes a ${vctp.name} of the elements that are left.`,
      body: `A new phi counts ${counts.join(', ')}, and the vctp switches on that many lanes, ${lanes} at most. The lanes are the same as before, from one instruction that has no need of ${index}.`,
    };
  const wrong = rows.find(({ before, after }) => before !== after);
  if (!wrong)
    return {
      title: `With ${counted(elements, 'element')}, a vctp would happen to be right.`,
      body: 'The pass must be right for every number of elements. Move the slider to find one for which the masks differ.',
    };
  const tooMany = wrong.after > wrong.before;
  const wrapped = wrong.left < 0 ? ', which a vctp reads without sign, as over four billion' : '';
  return {
    title: tooMany
      ? 'A vctp would switch on lanes that must stay off.'
      : 'A vctp would switch off lanes that are needed.',
    body: `In iteration ${number(wrong.iteration)} the count would be ${number(wrong.left)}${wrapped}. That gives ${counted(wrong.after, 'lane')} where the mask has ${wrong.before}${tooMany ? ', and the loop would run past the end of its data' : ''}.`,
  };
}

function overlapBody({ form, walk, stages, labels }: FormScene, elements: number): string {
  const { lanes } = form;
  const users = vectorWork(form);
  const [early, late] = [users.find(({ stage }) => stage === 0), users.find(({ stage }) => stage > 0)];
  const { iteration, before } = lastRow(walk, elements);
  if (!early || !late) return `${form.reason} Each operation is handed the mask of its own iteration.`;
  const [first, second] = [early, late].map(({ op }) => `“${labels[op].text}”`);
  if (tripsOf(walk, elements) < stages || before === lanes)
    return `In the kernel ${first} and ${second} belong to different iterations, and letp has one mask for both. With ${counted(elements, 'element')} ${before === lanes ? 'every vector is full' : 'the kernel does not run'}; move the slider to see them disagree.`;
  return `In the last pass of the kernel, ${first} needs ${counted(before, 'lane')} for iteration ${number(iteration)}, while ${second} needs all ${lanes} for iteration ${number(iteration - late.stage)}. letp has one mask for the whole pass, so each iteration keeps a predicate of its own.`;
}

function formNarration(scene: FormScene, elements: number): Narration {
  const { form, stages, walk } = scene;
  const failure = form.checks.find(({ holds }) => !holds);
  if (failure?.condition === 'overlap')
    return {
      title: 'Once scheduled, overlap forces explicit predicates.',
      body: overlapBody(scene, elements),
    };
  if (failure)
    return {
      title: 'The loop keeps explicit predicates.',
      body: `letp would mask every vector operation alike, but ${failure.finding}.`,
    };
  const given = elements - walk.start - (stages - 1) * form.lanes;
  const start =
    stages === 1
      ? `dlstp takes the ${counted(given, 'element')}`
      : given > 0
        ? `The prologs keep their vctp, dlstp takes the ${counted(given, 'element')} that they leave,`
        : 'The prologs keep their vctp, dlstp takes any elements that they leave,';
  return {
    title: 'Once scheduled, one mask serves each pass: dlstp and letp can do it.',
    body: `All the vector work of a pass is for one iteration. ${start} and letp counts down and masks. The II shown still counts the ${counted(form.overhead.length, 'operation')} that this would save.`,
  };
}

function maskSteps(mask: MaskDecision, walk: Walk | undefined): PassStep<TailScene>[] {
  const checks: PassStep<TailScene> = {
    key: 'checks',
    section: 'checks',
    scene: { kind: 'checks', mask, walk },
    narrate: () => checksNarration(mask),
  };
  if (!walk) return [checks];
  const drawn = (
    kind: 'mask' | 'vctp',
    section: string,
    narrate: typeof lanesNarration,
  ): PassStep<TailScene> => ({
    key: kind,
    section,
    scene: { kind, mask, walk },
    narrate: (chosen) => narrate(mask, walk, elementsOf(walk, chosen)),
  });
  const showsHarm = laneRows(walk, walk.usual).some(({ before, after }) => before !== after);
  const after = mask.vctp || showsHarm ? [drawn('vctp', mask.vctp ? 'vctp' : 'what if', vctpNarration)] : [];
  return [drawn('mask', 'lane mask', lanesNarration), checks, ...after];
}

function formStep(scene: FormScene): PassStep<TailScene> {
  return {
    key: 'form',
    section: 'form',
    scene,
    narrate: (chosen) => formNarration(scene, elementsOf(scene.walk, chosen)),
  };
}

export const tailPredicationSteps: PassSteps<TailTrace, TailScene> = (trace, { loop }) => {
  const masks = trace.masks.filter(({ header }) => header === loop.header);
  // Of several masks, one that was refused has the most to tell.
  const mask = masks.find(({ vctp }) => !vctp) ?? masks.at(0);
  const stages = loop.status === 'declined' ? 1 : loop.stages;
  const walk = mask && walkOf(mask, stages);
  const steps = mask ? maskSteps(mask, walk) : [];
  if (loop.status === 'declined' || !loop.tailForm || (mask && !mask.vctp)) return steps;
  const { tailForm: form, labels } = loop;
  // A loop that came with its vctp is drawn only if that is known to count the elements down.
  if (!walk && !form.checks.some(({ condition, holds }) => condition === 'countdown' && holds)) return steps;
  const total = mask?.elements?.text ?? 'elements';
  return [
    ...steps,
    formStep({ kind: 'form', form, walk: walk ?? plainWalk(form.lanes, stages), total, stages, labels }),
  ];
};
