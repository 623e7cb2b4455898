import { useMemo, type ReactElement } from 'react';
import { type OperationLabel, speculationText } from '../../../wasm-free-core';
import { Hint } from '../common/hint';
import { Glossed, Term } from '../common/term';
import type { LoopViewProps } from '../view-props';
import { boundBars, type BoundBar } from './bound-bars';
import { boundSentence, gapSentence, recMiiFormula, resMiiFormula } from './explain-ii';
import './why-ii.css';

const MAX_LISTED_OPERATIONS = 10;

/** Why II is what it is: in words, as bars against the II line, and as the two formulas. */
export function WhyIi({ loop, machine, marking }: LoopViewProps): ReactElement {
  const bars = useMemo(() => boundBars(loop, machine), [loop, machine]);
  const marked = loop.problem.ops.findIndex(({ id }) => id === (marking.pointed ?? marking.selected));
  const speculation = speculationText(loop);
  const gap = gapSentence(loop);
  return (
    <div className="why-ii">
      <p>
        <Glossed>{boundSentence(loop, machine)}</Glossed>
        {gap && <span className="why-ii-gap"> {gap}</span>}
      </p>
      {speculation && (
        <p className="why-ii-speculation">
          <Glossed>{speculation}</Glossed>
        </p>
      )}
      {bars.length > 0 && (
        <div className="why-ii-chart">
          <div className="why-ii-axis" aria-hidden>
            <span>cycles needed</span>
            <strong>II {loop.schedule.ii}</strong>
          </div>
          <ul aria-label="Cycles needed for each iteration">
            {bars.map((bar) => (
              <Hint key={bar.key} content={<BarDetails bar={bar} labels={loop.labels} />}>
                <li
                  tabIndex={0}
                  data-binds={bar.binds || undefined}
                  data-marked={bar.ops.includes(marked) || undefined}
                >
                  <span className="why-ii-name">{bar.name}</span>
                  <span className="why-ii-track">
                    <span style={{ width: `${bar.share * 100}%` }} />
                  </span>
                  <span className="why-ii-fraction">{bar.fraction}</span>
                </li>
              </Hint>
            ))}
          </ul>
        </div>
      )}
      <p className="why-ii-formulas">
        <span>
          <Term name="resMii">ResMII</Term> = {resMiiFormula(loop)}
        </span>
        <span>
          <Term name="recMii">RecMII</Term> = {recMiiFormula(loop)}
        </span>
      </p>
    </div>
  );
}

function BarDetails({ bar, labels }: { bar: BoundBar; labels: readonly OperationLabel[] }): ReactElement {
  const unlisted = bar.ops.length - MAX_LISTED_OPERATIONS;
  return (
    <>
      <strong>{bar.name}</strong>
      {bar.explanation}
      <span className="why-ii-operations">
        {bar.ops.slice(0, MAX_LISTED_OPERATIONS).map((op) => (
          <code key={op}>{labels[op].text}</code>
        ))}
        {unlisted > 0 && `and ${unlisted} more`}
      </span>
    </>
  );
}
