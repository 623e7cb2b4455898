import type { ReactElement } from 'react';
import { AppliedChips } from '../../views/bounds/applied-chips';
import { IiStepper } from '../../views/bounds/ii-stepper';
import { WhatIfList } from '../../views/bounds/what-if-list';
import { WhyIi } from '../../views/bounds/why-ii';
import { changeOptions, useDocument } from '../state/document-store';
import { useLoopView } from '../state/marking-store';
import { useProof } from '../state/proof-store';
import type { Screen } from '../state/use-screen';
import { applyWhatIf, makeChange, useApplied, useWhatIfs } from '../state/what-if-store';
import { Absent } from './loop-panels';
import { PanelFrame } from './panel-frame';

const force = (ii: number | undefined): void => changeOptions({ ii });

export function WhyPanel({ screen }: { readonly screen?: Screen }): ReactElement {
  const view = useLoopView(screen);
  const loop = screen?.loop;
  const forced = useDocument(({ input }) => input.options?.ii);
  const proving = useProof(view?.loop);
  const whatIfs = useWhatIfs(screen?.result.job, loop);
  const applied = useApplied(loop);
  const ii = forced ?? view?.loop.schedule.ii;
  const refused = view?.loop.refused;
  return (
    <PanelFrame
      id="why"
      title={view ? `Why II = ${view.loop.schedule.ii}` : 'Why this II'}
      aside={ii !== undefined && <IiStepper ii={ii} forced={forced !== undefined} onForce={force} />}
      subject={loop}
    >
      <div className="why-ii-frame">
        <AppliedChips applied={applied} onUndo={makeChange} />
        <div className="why-ii" key={applied.length}>
          {refused && (
            <p className="why-ii-note" data-standing="open">
              {refused.reason} Shown instead: the scheduler’s own II.
            </p>
          )}
          {view ? (
            <WhyIi
              {...view}
              proof={proving?.status === 'done' ? proving.proof : undefined}
              whatIfs={<WhatIfList whatIfs={whatIfs} onApply={applyWhatIf} />}
            />
          ) : (
            <Absent screen={screen} what="II" />
          )}
        </div>
      </div>
    </PanelFrame>
  );
}
