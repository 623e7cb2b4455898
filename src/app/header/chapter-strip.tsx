import { memo, type ReactElement } from 'react';
import type { PassState } from '../../story/passes/pass-names';
import { stepId, type Chapter } from '../../story/step';
import type { Player } from '../../views/transport/transport';
import { Later } from '../later';
import type { Screen } from '../state/use-screen';
import './chapter-strip.css';

const STATE_HINTS: Record<PassState, string> = {
  changed: 'This pass changed the code',
  idle: 'This pass changed nothing. Its chapter says why.',
  off: 'This pass is switched off',
  damaged: 'This pass broke a rule, and was caught',
};

/** On a narrow screen the strip scrolls. That takes a layout of the page, so it waits for the frame's. */
const keepInView = (button: HTMLElement | null): void =>
  void requestAnimationFrame(() => button?.scrollIntoView({ block: 'nearest', inline: 'nearest' }));

export const ChapterStrip = memo(function ChapterStrip({
  screen,
  player,
}: {
  readonly screen?: Screen;
  readonly player: Player;
}): ReactElement {
  const button = (chapter: Chapter) => (
    <button
      key={chapter.key}
      ref={chapter === screen?.step.chapter ? keepInView : undefined}
      className="chapter"
      aria-current={chapter === screen?.step.chapter ? 'step' : undefined}
      data-state-of-pass={chapter.state}
      title={chapter.state && STATE_HINTS[chapter.state]}
      onClick={() => player.goTo(stepId(chapter, chapter.steps[0]))}
    >
      {chapter.label}
    </button>
  );
  const story = screen?.isOpening ? undefined : screen?.story;
  const { chapters = [], passesEnd = 0 } = story ?? {};
  return (
    <nav className="chapters" aria-label="Passes">
      {chapters.slice(0, passesEnd).map(button)}
      {story && screen && <Later.PassSwitches screen={screen} />}
      {chapters.slice(passesEnd).map(button)}
    </nav>
  );
});
