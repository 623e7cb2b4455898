import { Check, Minus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Span } from '../../../wasm-free-core';

export interface ChecklistItem {
  readonly condition: string;
  readonly holds?: boolean;
  readonly finding: string;
  /** The operations at fault. */
  readonly culprits?: readonly string[];
  readonly span?: Span;
}

interface ChecklistProps {
  readonly heading: string;
  readonly items: readonly ChecklistItem[];
  pointAt(span: Span | undefined): void;
}

function Mark({ holds }: Pick<ChecklistItem, 'holds'>): ReactElement {
  if (holds === undefined) return <Minus size={14} role="img" aria-label="not judged" />;
  return holds ? (
    <Check size={14} role="img" aria-label="holds" />
  ) : (
    <X size={14} role="img" aria-label="fails" />
  );
}

export function Checklist({ heading, items, pointAt }: ChecklistProps): ReactElement {
  return (
    <div className="lane-checks" role="group" aria-label={heading} tabIndex={0}>
      <p>{heading}</p>
      <ul>
        {items.map(({ condition, holds, finding, culprits = [], span }) => (
          <li
            key={condition}
            data-holds={holds}
            onPointerEnter={() => pointAt(span)}
            onPointerLeave={() => pointAt(undefined)}
          >
            <Mark holds={holds} />
            <span>
              {finding}
              {culprits.length > 0 && <code>{culprits.join(', ')}</code>}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
