import { useMemo, type ReactElement } from 'react';
import { stageOf, type SimulatedRun } from '../../../wasm-free-core';
import { OperationChip } from '../pass/operation-chips';
import type { LoopViewProps } from '../view-props';
import { seatingOf, unitsAt } from './unit-states';

interface UnitRowsProps extends LoopViewProps {
  readonly run: SimulatedRun;
  readonly cycle: number;
  readonly staged: boolean;
}

/** With more units than this, the idle ones give up their rows. */
const MOST_STEADY_ROWS = 5;

/** What each unit issues in this cycle, or is still working on. */
export function UnitRows({ run, cycle, staged, ...view }: UnitRowsProps): ReactElement {
  const { loop, machine } = view;
  const seating = useMemo(() => seatingOf(loop, machine), [loop, machine]);
  const units = unitsAt(run, cycle, seating);
  const rows =
    units.length > MOST_STEADY_ROWS
      ? [...units.filter(({ issue }) => issue), ...units.filter(({ flying }) => flying)]
      : units;
  return (
    <ul className="run-units" aria-label="Units" tabIndex={0}>
      {rows.length === 0 && <li className="run-idle">Every unit is idle.</li>}
      {rows.map((row, place) => {
        const issue = row.issue ?? row.flying?.issue;
        return (
          <li key={place} data-flying={row.flying && true} data-abandoned={issue?.abandoned || undefined}>
            <span title={row.unit}>{row.unit}</span>
            {issue && (
              <>
                <OperationChip
                  {...view}
                  op={issue.op}
                  stage={staged ? stageOf(loop.schedule, issue.op) : undefined}
                />
                <b title={`iteration ${issue.iteration}`}>it {issue.iteration}</b>
                <samp title={issue.result}>{row.flying ? `ready in ${row.flying.left}` : issue.result}</samp>
              </>
            )}
          </li>
        );
      })}
    </ul>
  );
}
