import { Pin } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ScheduledLoop } from '../../../wasm-free-core';
import { scheduledOn, titleOf, type Comparison, type Side } from '../../story/compare-chapter';
import { asSentence } from '../../story/words';
import { Placeholder } from '../common/placeholder';
import { TableView } from '../table/table-view';
import type { Marking } from '../view-props';
import './compare.css';

const FIGURES: Record<string, (loop: ScheduledLoop) => number | undefined> = {
  II: ({ schedule }) => schedule.ii,
  elements: ({ lanes }) => lanes,
  ResMII: ({ bounds }) => bounds.resMii,
  RecMII: ({ bounds }) => bounds.recMii,
  stages: ({ stages }) => stages,
  operations: ({ problem }) => problem.ops.length,
};

interface HalfProps {
  readonly name: 'Pinned' | 'Current';
  readonly side: Side;
  readonly other: Side;
  readonly marking: Marking;
}

function Half({ name, side, other, marking }: HalfProps): ReactElement {
  const [loop, rival, { machine }] = [scheduledOn(side), scheduledOn(other), side.analysis];
  return (
    <div className="compare-half" role="group" aria-label={name}>
      <h3>
        <span>
          {name === 'Pinned' && <Pin size={12} />} {name}
        </span>{' '}
        {titleOf(side)}
      </h3>
      {loop && machine ? (
        <>
          <dl>
            {Object.entries(FIGURES)
              .filter(([, figure]) => figure(loop) !== undefined)
              .map(([label, figure]) => (
                <div key={label} data-differs={(rival && figure(rival) !== figure(loop)) || undefined}>
                  <dt>{label}</dt>
                  <dd>{figure(loop)}</dd>
                </div>
              ))}
          </dl>
          <TableView loop={loop} machine={machine} marking={marking} foldedStages={loop.stages} />
        </>
      ) : (
        <Placeholder>
          {side.loop?.status === 'declined' ? asSentence(side.loop.reason) : 'It has no loop.'}
        </Placeholder>
      )}
    </div>
  );
}

/** Two reservation tables side by side, under the figures in which they differ. */
export function CompareView({
  comparison: { pinned, current },
  marking,
}: {
  readonly comparison: Comparison;
  readonly marking: Marking;
}): ReactElement {
  return (
    <div className="compare-view">
      <Half name="Pinned" side={pinned} other={current} marking={marking} />
      <Half name="Current" side={current} other={pinned} marking={marking} />
    </div>
  );
}
