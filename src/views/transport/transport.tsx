import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { stepId, type Story, type StoryStep } from '../../story/step';
import { Scrubber } from './scrubber';
import './transport.css';

/** The ways to move along the timeline. */
export interface Player {
  readonly playing: boolean;
  readonly speed: number;
  goTo(step: string): void;
  stepBy(steps: 1 | -1): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

interface TransportProps {
  readonly story: Story;
  readonly step: StoryStep;
  readonly title: string;
  readonly player: Player;
}

const SPEEDS = [0.5, 1, 1.5, 2, 4];

interface KeyProps {
  readonly label: string;
  readonly spent?: boolean;
  readonly primary?: boolean;
  readonly children: ReactNode;
  onPress(): void;
}

/** A spent key is not `disabled`, since that would throw the focus away. */
function Key({ label, spent, primary, children, onPress }: KeyProps): ReactElement {
  return (
    <button
      className="button transport-key"
      data-primary={primary}
      aria-label={label}
      title={label}
      aria-disabled={spent}
      onClick={spent ? undefined : onPress}
    >
      {children}
    </button>
  );
}

export function Transport({ story, step, title, player }: TransportProps): ReactElement {
  const { chapter } = step;
  const position = chapter.steps.findIndex(({ key }) => key === step.key);
  const last = chapter.steps.length - 1;
  const goTo = (index: number) => player.goTo(stepId(chapter, chapter.steps[index]));
  return (
    <div className="transport" role="group" aria-label="Transport">
      <div className="transport-keys">
        <Key label="Start of chapter" spent={position === 0} onPress={() => goTo(0)}>
          <ChevronFirst size={16} />
        </Key>
        <Key label="Previous step" spent={step === story.steps[0]} onPress={() => player.stepBy(-1)}>
          <ChevronLeft size={16} />
        </Key>
        <Key label={player.playing ? 'Pause' : 'Play'} primary onPress={player.toggle}>
          {player.playing ? <Pause size={14} fill="currentColor" /> : <Play size={14} fill="currentColor" />}
        </Key>
        <Key label="Next step" spent={step === story.steps.at(-1)} onPress={() => player.stepBy(1)}>
          <ChevronRight size={16} />
        </Key>
        <Key label="End of chapter" spent={position === last} onPress={() => goTo(last)}>
          <ChevronLast size={16} />
        </Key>
      </div>
      <Scrubber
        labels={chapter.steps.map(({ section }) => section)}
        position={position}
        title={title}
        onScrub={goTo}
      />
      <select
        className="transport-speed"
        aria-label="Speed"
        title="Speed"
        value={player.speed}
        onChange={(event) => player.setSpeed(Number(event.target.value))}
      >
        {[...new Set([...SPEEDS, player.speed])].map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </div>
  );
}
