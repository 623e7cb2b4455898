import type { ReactElement } from 'react';
import {
  counted,
  type Limit,
  type OperationLabel,
  plainText,
  recMiiFormula,
  resMiiFormula,
} from '../../../wasm-free-core';
import { Hint } from '../common/hint';
import { Term } from '../common/term';
import type { LoopViewProps } from '../view-props';
import { limitsWithBars, shareOf } from './bound-bars';

const MAX_LISTED_OPERATIONS = 10;

/** The limits as bars against the II line, and as the two formulas. */
export function BoundChart({
  loop,
  marking,
  limits,
}: LoopViewProps & { readonly limits: readonly Limit[] }): ReactElement {
  const { ii } = loop.schedule;
  const marked = loop.problem.ops.findIndex(({ id }) => id === (marking.pointed ?? marking.selected));
  return (
    <>
      {limits.length > 0 && (
        <ul className="why-ii-chart" aria-label="Cycles needed for each iteration">
          {limitsWithBars(limits).map((limit, index) => (
            <Hint
              key={`${limit.kind} ${limit.name}`}
              content={<BarDetails limit={limit} labels={loop.labels} />}
            >
              <li
                tabIndex={0}
                data-binds={limit.binds || undefined}
                data-marked={limit.ops.includes(marked) || undefined}
              >
                <span className="why-ii-name">{limit.name}</span>
                <span className="why-ii-track">
                  <span style={{ width: `${shareOf(limit, ii) * 100}%` }} />
                </span>
                <strong className="why-ii-line">{index === 0 && `II ${ii}`}</strong>
                <span className="why-ii-fraction">
                  {limit.need} / {limit.per}
                </span>
              </li>
            </Hint>
          ))}
        </ul>
      )}
      <p className="why-ii-formulas">
        <span>
          <Term name="resMii">ResMII</Term> = {resMiiFormula(loop)}
        </span>
        <span>
          <Term name="recMii">RecMII</Term> = {recMiiFormula(loop)}
        </span>
      </p>
    </>
  );
}

function BarDetails({ limit, labels }: { limit: Limit; labels: readonly OperationLabel[] }): ReactElement {
  const unlisted = limit.ops.length - MAX_LISTED_OPERATIONS;
  return (
    <>
      <strong>{limit.name}</strong>
      At least {counted(Math.max(limit.bound, 1), 'cycle')} for each iteration:{' '}
      {plainText(limit.clause, labels)}.
      <span className="why-ii-operations">
        {limit.ops.slice(0, MAX_LISTED_OPERATIONS).map((op) => (
          <code key={op}>{labels[op].text}</code>
        ))}
        {unlisted > 0 && `and ${unlisted} more`}
      </span>
    </>
  );
}
