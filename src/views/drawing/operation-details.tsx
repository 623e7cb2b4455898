import type { ReactElement } from 'react';
import {
  counted,
  rowOf,
  stageOf,
  useText as spellUse,
  type Machine,
  type ScheduledLoop,
} from '../../../wasm-free-core';
import { ROLES, roleOf } from './operation-role';
import { shortened, unitLabel, waitWordings } from './wording';

interface OperationDetailsProps {
  readonly loop: ScheduledLoop;
  readonly machine: Machine;
  readonly op: number;
  readonly staged: boolean;
}

const MAX_CODE_LINES = 8;
const MAX_USES_LENGTH = 80;

/** All that there is to say about an operation, for its hover card. */
export function OperationDetails({ loop, machine, op, staged }: OperationDetailsProps): ReactElement {
  const { schedule } = loop;
  const { text, className, code } = loop.labels[op];
  const { latency, uses } = loop.problem.ops[op];
  const { cycle, alternative } = schedule.placements[op];
  const held = (staged ? [uses[alternative]] : uses)
    .map((units) => units.map((use) => spellUse({ ...use, unit: unitLabel(machine, use.unit) })).join(' + '))
    .map((units) => units || 'no unit')
    .join(', or ');
  const role = roleOf(loop, op);
  const wait = loop.waits.find((each) => each.op === op);
  return (
    <>
      <strong>
        <code>{text}</code>
      </strong>
      <p className="hover-card-aside">
        {className && `class ${className} · `}latency {counted(latency, 'cycle')} · holds{' '}
        {shortened(held, MAX_USES_LENGTH)}
      </p>
      {staged && (
        <p>
          Issues in cycle {cycle}: stage {stageOf(schedule, op)}, row {rowOf(schedule, op)} of the kernel.
          {wait && ` It is ready sooner, but ${waitWordings(wait, loop, machine)[0]}.`}
        </p>
      )}
      {role && <p>{ROLES[role].meaning}</p>}
      {code.length > 0 && (
        <p className="hover-card-code">
          {code.slice(0, MAX_CODE_LINES).map((line, index) => (
            <code key={index}>{line}</code>
          ))}
          {code.length > MAX_CODE_LINES && `and ${code.length - MAX_CODE_LINES} more`}
        </p>
      )}
    </>
  );
}
