import type { ReactElement } from 'react';
import { counted, type OperationLabel } from '../../../wasm-free-core';
import { edgeNumbers, type Bundle } from './graph-model';

interface EdgeDetailsProps {
  readonly bundle: Bundle;
  readonly labels: readonly OperationLabel[];
}

const MAX_REASONS = 4;

/** Why the edges of a bundle exist, for its hover card. */
export function EdgeDetails({ bundle: { from, to, edges }, labels }: EdgeDetailsProps): ReactElement {
  return (
    <>
      <strong>
        <code>{labels[from].text}</code> → <code>{labels[to].text}</code>
      </strong>
      {edges.slice(0, MAX_REASONS).map((edge, index) => (
        <div key={index}>
          <p className="hover-card-aside">
            {edge.kind} dependence{edge.memory && ' through memory'} · {edgeNumbers(edge)}
          </p>
          <p>{edge.reason}</p>
        </div>
      ))}
      {edges.length > MAX_REASONS && <p>and {counted(edges.length - MAX_REASONS, 'more edge')}</p>}
    </>
  );
}
