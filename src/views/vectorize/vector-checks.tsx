import { Check, Minus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Span, VectorizeCheck, VectorizeQuestion } from '../../../wasm-free-core';

const QUESTIONS: readonly (readonly [VectorizeQuestion, string])[] = [
  ['count', 'A plain count'],
  ['strides', 'Elements side by side'],
  ['carried', 'No recurrence'],
  ['operations', 'Operations with a vector form'],
  ['width', 'Elements that fit a lane'],
  ['memory', 'No short dependence'],
];

interface Props {
  readonly checks: readonly VectorizeCheck[];
  pointAt(span: Span | undefined): void;
}

export function VectorChecks({ checks, pointAt }: Props): ReactElement {
  return (
    <ul className="vector-view vector-checks" aria-label="What a vector loop needs" tabIndex={0}>
      {QUESTIONS.map(([question, heading]) => {
        const check = checks.find((each) => each.question === question);
        const [Mark, verdict] = !check
          ? [Minus, 'not reached']
          : check.holds
            ? [Check, 'holds']
            : [X, 'fails'];
        return (
          <li
            key={question}
            data-holds={check?.holds}
            onPointerEnter={() => pointAt(check?.span)}
            onPointerLeave={() => pointAt(undefined)}
          >
            <Mark size={16} role="img" aria-label={verdict} />
            <b>{heading}</b>
            <span>{check ? check.finding : 'not reached'}</span>
          </li>
        );
      })}
    </ul>
  );
}
