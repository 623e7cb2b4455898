import type { ReactElement } from 'react';
import { WhyIi } from '../../views/bounds/why-ii';
import { useLoopView } from '../state/marking-store';
import type { Screen } from '../state/use-screen';
import { Absent } from './loop-panels';
import { PanelFrame } from './panel-frame';

export function WhyPanel({ screen }: { readonly screen?: Screen }): ReactElement {
  const view = useLoopView(screen);
  return (
    <PanelFrame
      id="why"
      title={view ? `Why II = ${view.loop.schedule.ii}` : 'Why this II'}
      subject={screen?.loop}
    >
      {view ? <WhyIi {...view} /> : <Absent screen={screen} what="II" />}
    </PanelFrame>
  );
}
