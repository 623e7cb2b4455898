import { Check, Minus, TriangleAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CounterCheck, CounterDecision, ExitCondition } from '../../../wasm-free-core';
import type { HardwareLoopScene } from '../../story/passes/hardware-loops';
import type { PassPictureProps } from '../pass/picture-props';

type ChecklistProps = Pick<PassPictureProps<HardwareLoopScene>, 'scene' | 'pointAt'>;

const EXIT_QUESTIONS: Readonly<Record<ExitCondition, string>> = {
  latch: 'is the latch (for a register)',
  counts: 'has a count known on entry',
  fits: 'its count fits the counter',
  'own-loop': 'is in no inner loop',
  'every-iteration': 'runs in every iteration',
  'two-way': 'ends in a two-way branch',
};

const TARGET_QUESTIONS: Readonly<Record<CounterDecision['targetChecks'][number]['condition'], string>> = {
  'single-count': 'No exit depends on data',
  'narrow-count': 'The count fits the counter',
  'no-library-call': 'Nothing becomes a call',
};

const MARKS = {
  holds: { Icon: Check, name: 'yes' },
  fails: { Icon: X, name: 'no' },
  moot: { Icon: Minus, name: 'not asked' },
  ignored: { Icon: TriangleAlert, name: 'ignored' },
};

function Verdict({ check: { verdict, because } }: { readonly check: CounterCheck<string> }): ReactElement {
  const { Icon, name } = MARKS[verdict];
  return (
    <td data-verdict={verdict} title={because}>
      <Icon size={14} strokeWidth={2.5} role="img" aria-hidden={false} aria-label={`${name}: ${because}`} />
    </td>
  );
}

export function ExitChecklist({ scene: { loop }, pointAt }: ChecklistProps): ReactElement {
  return (
    <table aria-label="Conditions on each exiting block">
      <thead>
        <tr>
          <th scope="col">The exiting block…</th>
          {loop.exits.map(({ block, span }) => (
            <th
              key={block}
              scope="col"
              onPointerEnter={() => pointAt(span)}
              onPointerLeave={() => pointAt(undefined)}
            >
              <code>{block}</code>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {loop.exits.at(0)?.checks.map(({ condition }, row) => (
          <tr key={condition}>
            <th scope="row">{EXIT_QUESTIONS[condition]}</th>
            {loop.exits.map(({ block, checks }) => (
              <Verdict key={block} check={checks[row]} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function TargetChecklist({ scene: { trace, loop }, pointAt }: ChecklistProps): ReactElement {
  return (
    <table aria-label="The target’s own conditions">
      <thead>
        <tr>
          <th scope="col" colSpan={2}>
            {trace.machine} asks of the whole loop
          </th>
        </tr>
      </thead>
      <tbody>
        {loop.targetChecks.map((check) => (
          <tr
            key={check.condition}
            onPointerEnter={() => pointAt(check.span)}
            onPointerLeave={() => pointAt(undefined)}
          >
            <th scope="row">{TARGET_QUESTIONS[check.condition]}</th>
            <Verdict check={check} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
