import type { ReactElement } from 'react';
import type { HardwareLoopScene } from '../../story/passes/hardware-loops';
import { Segmented } from '../common/segmented';
import { Switch } from '../common/switch';
import type { PassPictureProps } from '../pass/picture-props';
import { ExitChecklist, TargetChecklist } from './checklists';
import { FlowGraph } from './flow-graph';
import './hardware-loop.css';

const COUNTERS = [
  { value: 'auto', label: 'Target’s own' },
  { value: 'implicit', label: 'Implicit' },
  { value: 'register', label: 'Register' },
] as const;

export function HardwareLoopView({
  scene,
  options,
  onOptions,
  pointAt,
}: PassPictureProps<HardwareLoopScene>): ReactElement {
  const { trace, shows } = scene;
  const { mistakes = [] } = options;
  const ignoreRule = (on: boolean): void => {
    const others = mistakes.filter((each) => each !== 'ignore-latch-rule');
    onOptions({ mistakes: on ? [...others, 'ignore-latch-rule'] : others.length > 0 ? others : undefined });
  };
  const Checklist = shows === 'target' ? TargetChecklist : ExitChecklist;
  return (
    <div className="hardware-loop">
      <div className="hardware-loop-switches">
        <span>Counter</span>
        <Segmented
          label="Counter"
          value={trace.forced ? trace.counter : 'auto'}
          choices={COUNTERS.filter(({ value }) => value !== 'auto' || trace.native)}
          onChange={(mode) => onOptions({ hardwareLoops: mode === 'auto' ? undefined : mode })}
        />
        <Switch
          on={options.rotate !== false}
          onChange={(on) => onOptions({ rotate: on ? undefined : false })}
        >
          Rotate the loop
        </Switch>
        <Switch harmful on={mistakes.includes('ignore-latch-rule')} onChange={ignoreRule}>
          Ignore the latch rule (wrong on purpose)
        </Switch>
      </div>
      <div className="hardware-loop-flow">
        <FlowGraph scene={scene} pointAt={pointAt} />
      </div>
      {shows !== 'counter' && (
        <div className="hardware-loop-checks" role="group" aria-label="Checklist" tabIndex={0}>
          <Checklist scene={scene} pointAt={pointAt} />
        </div>
      )}
    </div>
  );
}
