import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import { stepId, type Chapter, type IdlePass } from '../../story/step';
import type { Player } from '../../views/transport/transport';
import type { Screen } from '../state/use-screen';

function IdlePasses({ passes }: { readonly passes: readonly IdlePass[] }): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger className="chapter" data-idle>
        {passes.length} {passes.length === 1 ? 'pass' : 'passes'} idle
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="floating popover"
          aria-label="Passes that changed nothing"
          align="start"
          sideOffset={6}
          collisionPadding={8}
        >
          {passes.map(({ label, reasons }) => (
            <div key={label}>
              <strong>{label}</strong>
              <p>{reasons.join(' ') || 'It found nothing to change.'}</p>
            </div>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** On a narrow screen the strip scrolls. */
const keepInView = (button: HTMLElement | null): void =>
  void button?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

export function ChapterStrip({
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
      onClick={() => player.goTo(stepId(chapter, chapter.steps[0]))}
    >
      {chapter.label}
    </button>
  );
  const { chapters = [], idlePasses = [], idleAfter = 0 } = screen?.story ?? {};
  return (
    <nav className="chapters" aria-label="Passes">
      {chapters.slice(0, idleAfter).map(button)}
      {idlePasses.length > 0 && <IdlePasses passes={idlePasses} />}
      {chapters.slice(idleAfter).map(button)}
    </nav>
  );
}
