import { useMemo, type ReactElement } from 'react';
import { positionsIn, type Remark, type Span } from '../../../wasm-free-core';
import { asSentence } from '../../story/words';
import { Glossed } from '../common/term';

export interface SourceLinks {
  readonly source: string;
  pointAt(span: Span | undefined): void;
  /** Brings a place into view, and puts the cursor there. */
  goTo(span: Span): void;
}

/** Each remark that has a place marks it in the source. */
export function PassRemarks({
  remarks,
  links: { source, pointAt, goTo },
}: {
  readonly remarks: readonly Remark[];
  readonly links: SourceLinks;
}): ReactElement {
  const positionOf = useMemo(() => positionsIn(source), [source]);
  const leave = () => pointAt(undefined);
  return (
    <ul className="pass-remarks" aria-label="Remarks">
      {remarks.map(({ message, span }, index) => (
        <li key={index} onPointerEnter={() => pointAt(span)} onPointerLeave={leave}>
          {span && (
            <button
              className="line-link"
              onClick={() => goTo(span)}
              onFocus={() => pointAt(span)}
              onBlur={leave}
            >
              line {positionOf(span.start).line}
            </button>
          )}
          <Glossed>{asSentence(message)}</Glossed>
        </li>
      ))}
    </ul>
  );
}
