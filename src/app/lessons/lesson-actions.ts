/** Moving through a lesson. The document says where the learner is, and all else follows from it. */
import type { View } from '../../../wasm-free-core';
import { LESSONS } from '../../lessons';
import type { Lesson, LessonStep, Moment, Place } from '../../lessons/lesson';
import { EMBEDDED } from '../present/embedding';
import { changeView, useDocument } from '../state/document-store';
import { openKeepingDraft } from '../state/drafts-store';
import { isNarrow } from '../state/narrow';
import { showNotice, useNotice } from '../state/notice-store';
import { withdrawOffer } from './offer-store';
import { useGuidance } from './guidance-store';
import { END, indexIn, isSameInput, lessonAfter, lessonNamed, positionOf, type Position } from './position';
import { outcomeAt, progressIn, updateProgress, useProgress, type Outcome } from './progress-store';
import { useScripts, wantScripts } from './script-store';
import './guidance.css';

const current = (): Position | undefined =>
  positionOf(useDocument.getState(), useProgress.getState().lessons);

const panelOf = (place: Place): string => (place === 'narration' || place === 'result' ? 'chapter' : place);

/** The step whose operation is to be marked as soon as the engine has named it. */
let unmarked: LessonStep | undefined;

function markOperation(): void {
  const script = unmarked && useScripts.getState().get(unmarked);
  if (!script || script instanceof Error) return;
  const position = current();
  const isThere = position?.step === unmarked && !position?.strayed;
  unmarked = undefined;
  if (isThere && script.operation) changeView({ selection: script.operation });
}

function show({ input, view }: Moment, lesson: string, step: LessonStep): void {
  const now = useDocument.getState();
  const { speed, presenting } = now.view;
  const maximised = isNarrow() || presenting || EMBEDDED ? panelOf(step.pointsAt) : undefined;
  const shown: View = { ...view, speed, presenting, maximised, lesson };
  const sourceWasOurs = current()?.lesson.steps.some((each) =>
    [each, each.prediction?.reveal].some((moment) => moment?.input.source === now.input.source),
  );
  // On the same input the drawings move on, and nothing is compiled again.
  if (isSameInput(now.input, input)) useDocument.setState({ view: shown });
  else openKeepingDraft({ version: 1, ...input, view: shown });
  // A draft is offered by the step that takes it off the screen, and by no later one.
  if (sourceWasOurs || useNotice.getState().notice?.tone === 'problem') showNotice(undefined);
  unmarked = view.selection === undefined && isSameInput(input, step.input) ? step : undefined;
  markOperation();
}

export function goToStep(lesson: Lesson, index: number): void {
  const step = lesson.steps.at(index);
  withdrawOffer();
  updateProgress(lesson.key, ({ finished }) => ({ step: step?.key, finished: finished || !step }));
  if (!step) return changeView({ lesson: `${lesson.key}/${END}` });
  const settled = outcomeAt(progressIn(useProgress.getState().lessons, lesson.key), step.key);
  show((settled && step.prediction?.reveal) ?? step, `${lesson.key}/${step.key}`, step);
}

/** Asks the lesson's questions anew, from this step on. */
export function startLesson(lesson: Lesson, index = 0): void {
  updateProgress(lesson.key, ({ answers }) => ({
    answers: answers.filter(({ step }) => indexIn(lesson, step) < index),
  }));
  goToStep(lesson, index);
}

/** Opens `lesson` or `lesson/step`, and says what is wrong with it if it cannot. With no key, the course begins. */
export function openLink(link: string): string | undefined {
  const [lessonKey, stepKey] = link.split('/');
  const lesson = lessonKey ? lessonNamed(lessonKey) : LESSONS.at(0);
  if (!lesson) return `There is no lesson called “${lessonKey.slice(0, 40)}”. Learn lists them all.`;
  const index = stepKey ? indexIn(lesson, stepKey) : 0;
  // The end has no loop of its own to show.
  if (index === lesson.steps.length) goToStep(lesson, index - 1);
  startLesson(lesson, Math.max(index, 0));
  if (index < 0)
    showNotice({
      tone: 'offer',
      message: `This lesson has no step called “${stepKey.slice(0, 40)}”, so it opens at its beginning.`,
    });
  return undefined;
}

export function settle({ lesson, index, step }: Position, outcome: Outcome): void {
  if (!step) return;
  updateProgress(lesson.key, ({ answers }) => ({
    answers: [...answers.filter((answer) => answer.step !== step.key), { step: step.key, outcome }],
  }));
  goToStep(lesson, index);
}

export const leaveLesson = (): void => changeView({ lesson: undefined });

/** Takes back the press that left a finished lesson for this one. */
function returnToLessonBefore(lesson: Lesson): void {
  const before = LESSONS.find((each) => lessonAfter(each) === lesson);
  if (!before || !progressIn(useProgress.getState().lessons, before.key).finished) return;
  goToStep(before, before.steps.length - 1);
  goToStep(before, before.steps.length);
}

/** One press of a clicker. */
export function advance(by: 1 | -1): void {
  const position = current();
  if (!position) return;
  const { lesson, index, step, outcome } = position;
  const next = lessonAfter(lesson);
  if (by < 0 && index === 0) returnToLessonBefore(lesson);
  else if (by < 0) goToStep(lesson, index - 1);
  else if (step?.prediction && !outcome) settle(position, 'shown');
  else if (step) goToStep(lesson, index + 1);
  else if (next) startLesson(next);
}

/** The highlight and the covers are attributes of the root, so that they hold in every layout of the page. */
function guide(): void {
  const position = current();
  const step = position?.strayed ? undefined : position?.step;
  const covers = (position?.outcome ? undefined : step?.prediction?.covers) ?? [];
  const { dataset } = document.documentElement;
  dataset.pointsAt = step?.pointsAt ?? '';
  dataset.covers = covers.join(' ');
  // Why II stays while the learner plays with its what-ifs.
  useGuidance.setState({ pointsAt: position?.step?.pointsAt, covers });
  wantScripts(position?.lesson.steps.slice(position.index, position.index + 3) ?? []);
}

useDocument.subscribe(guide);
useProgress.subscribe(guide);
useScripts.subscribe(markOperation);
guide();
