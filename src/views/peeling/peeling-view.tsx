import type { ReactElement } from 'react';
import type { PeelDetail, PeelingTab, PeelStep } from '../../../wasm-free-core';
import type { PeelScene } from '../../story/peel-story';
import type { LoopViewProps } from '../view-props';
import { CodeTab } from './code-tab';

export interface PeelingViewProps extends LoopViewProps {
  /** Absent when the loop has more stages than the expander takes on. */
  readonly step?: PeelStep;
  readonly steps: readonly PeelStep[];
  readonly scene: PeelScene;
  readonly detail?: PeelDetail;
  readonly tab: PeelingTab;
  readonly trips: number;
  onTrips(trips: number): void;
  readonly openBlocks: readonly string[];
  onToggleBlock(label: string): void;
}

export function PeelingView({ step, detail, marking }: PeelingViewProps): ReactElement {
  return <>{step && detail && <CodeTab step={step} code={detail.code} marking={marking} />}</>;
}
