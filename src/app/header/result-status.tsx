import { Check, Ellipsis, Minus, X } from 'lucide-react';
import { memo, type ReactElement, type ReactNode } from 'react';
import { counted, type ScheduledLoop, type Verification } from '../../../wasm-free-core';
import { asSentence, everyCycles } from '../../story/words';
import { Hint } from '../../views/common/hint';
import { Term } from '../../views/common/term';
import { useIsAtBoard, useIsOwnSchedule } from '../by-hand/by-hand-store';
import { OwnSchedule } from '../by-hand/own-schedule';
import { faultyPart, useAnalysis } from '../state/analysis-store';
import type { Screen } from '../state/use-screen';
import { ProofStatus } from './proof-status';
import './result-status.css';

const VERDICTS = {
  passed: {
    Icon: Check,
    text: (
      <>
        <span className="result-aside">final code </span>verified
      </>
    ),
  },
  pending: {
    Icon: Ellipsis,
    text: (
      <>
        <span className="result-aside">final code </span>verifying…
      </>
    ),
  },
  skipped: { Icon: Minus, text: 'not verified' },
  failed: { Icon: X, text: 'verification failed' },
};

function Remark({
  tone,
  detail,
  children,
}: {
  readonly tone: string;
  readonly detail: string;
  readonly children: ReactNode;
}): ReactElement {
  return (
    <Hint content={detail}>
      <span className="result-remark" data-tone={tone} tabIndex={0}>
        {children}
      </span>
    </Hint>
  );
}

function verificationDetail({ status, reason, runs, trips }: Verification): string {
  if (status !== 'passed') return asSentence(reason ?? 'no reason was given');
  const range =
    trips.length === 1 ? `a trip count of ${trips[0]}` : `trip counts from ${trips[0]} to ${trips.at(-1)}`;
  const agreed = `The original and the final code both ran ${counted(runs, 'time')}, with ${range}. Results and memory agreed bit for bit.`;
  return reason ? `${agreed} ${asSentence(reason)}` : agreed;
}

function Verdict({ verdict }: { readonly verdict?: Verification }): ReactElement {
  const { Icon, text } = VERDICTS[verdict?.status ?? 'pending'];
  const detail = verdict
    ? verificationDetail(verdict)
    : 'The original and the final code are being run and compared.';
  return (
    <Remark tone={verdict?.status ?? 'pending'} detail={detail}>
      <Icon size={14} strokeWidth={3} /> {text}
    </Remark>
  );
}

const Summary = memo(function Summary({
  screen,
  loop,
}: {
  readonly screen: Screen;
  readonly loop: ScheduledLoop;
}): ReactElement {
  const isAtBoard = useIsAtBoard();
  const isOwn = useIsOwnSchedule(screen);
  const { schedule, stages, origin, lanes } = loop;
  return (
    <>
      {isAtBoard && <span className="result-extra">The engine’s: </span>}
      <b>
        <Term name="ii">II {schedule.ii}</Term>
      </b>{' '}
      <span className="result-gloss">
        {lanes ? `${lanes} elements` : 'a new iteration'} {everyCycles(schedule.ii)},{' '}
      </span>
      {!lanes && (
        <span className="result-brief">{schedule.ii === 1 ? 'cycle' : 'cycles'} per iteration, </span>
      )}
      <ProofStatus loop={loop} />
      {' · '}
      <Term name="stage">{counted(stages, 'stage')}</Term>
      {' · '}
      <Verdict verdict={screen.verdict} />
      {loop.refused && (
        <>
          {' · '}
          <Remark tone="skipped" detail={loop.refused.reason}>
            <span className="result-extra">II {loop.refused.ii} failed</span>
          </Remark>
        </>
      )}
      {loop.registers.shortage && (
        <>
          {' · '}
          <Remark tone="skipped" detail={`This schedule does not fit: ${loop.registers.shortage}.`}>
            <span className="result-extra">would spill</span>
          </Remark>
        </>
      )}
      {isOwn && (
        <>
          {' · '}
          <OwnSchedule screen={screen} />
        </>
      )}
      {origin === 'saved' && !isOwn && (
        <>
          {' · '}
          <Remark
            tone="skipped"
            detail="This schedule came with the link, and was checked. The scheduler would find another, and will after any edit."
          >
            <span className="result-extra">saved schedule</span>
          </Remark>
        </>
      )}
    </>
  );
});

export function ResultStatus({ screen }: { readonly screen?: Screen }): ReactElement {
  const { latest, failure, pending } = useAnalysis();
  const faulty = faultyPart(latest);
  const trouble = failure ? 'The engine stopped' : faulty && `The ${faulty} has an error`;
  const dropped = latest?.analysis.diagnostics.find(({ code }) => code === 'saved-schedule-dropped');
  const loop = screen?.loop;
  return (
    <div className="result" role="status" aria-label="Result" aria-busy={pending}>
      {trouble && (
        <span className="result-remark" data-tone="failed">
          {trouble}
          {loop && '. Last good result: '}
        </span>
      )}
      {loop?.status === 'declined' &&
        (loop.cause === 'mistake' ? (
          <Remark tone="failed" detail={asSentence(loop.reason)}>
            <X size={14} strokeWidth={3} /> the IR is not valid
          </Remark>
        ) : (
          'This loop is declined'
        ))}
      {screen &&
        loop &&
        loop.status !== 'declined' &&
        (trouble ? (
          `II ${loop.schedule.ii} · ${counted(loop.stages, 'stage')}`
        ) : (
          <Summary {...{ screen, loop }} />
        ))}
      {!loop && !trouble && (latest?.analysis.loops.length === 0 ? 'No loop found' : 'Compiling…')}
      {dropped && (
        <>
          {' · '}
          <Remark tone="skipped" detail={asSentence(dropped.message)}>
            <span className="result-extra">saved schedule dropped</span>
          </Remark>
        </>
      )}
    </div>
  );
}
