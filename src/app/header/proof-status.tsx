import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import {
  DEFAULT_EFFORT,
  counted,
  registersVerdict,
  iiBeforeRegisters,
  type Proof,
  type ScheduledLoop,
} from '../../../wasm-free-core';
import { Hint } from '../../views/common/hint';
import { Term } from '../../views/common/term';
import { QUICK_EFFORT } from '../../worker/page-input';
import { changeOptions, useDocument } from '../state/document-store';
import { cancelProof, startProof, useProof } from '../state/proof-store';

function Offer({ proof, effort }: { readonly proof: Proof; readonly effort?: number }): ReactElement {
  const { ii } = proof.schedule;
  const needed = effort ?? (proof.steps > QUICK_EFFORT ? DEFAULT_EFFORT : undefined);
  return (
    <Hint
      content={`The exact search found a schedule with II ${ii}${proof.optimal ? ', and no smaller II has one' : ''}.`}
    >
      <button
        className="button result-button"
        data-primary
        onClick={() => changeOptions({ scheduler: 'exact', order: undefined, ii: undefined, effort: needed })}
      >
        Use II {ii}
      </button>
    </Hint>
  );
}

/** Whether II is the least: at the bound, proved so, being searched, or beaten. */
export function ProofStatus({ loop }: { readonly loop: ScheduledLoop }): ReactElement {
  const state = useProof(loop);
  const effort = useDocument(({ input }) => input.options?.effort);
  const proof = state?.status === 'done' ? state.proof : undefined;
  if (proof && proof.schedule.ii < loop.schedule.ii)
    return (
      <span className="result-extra">
        not optimal <Offer proof={proof} effort={effort} />
      </span>
    );
  if (loop.optimal || proof?.optimal) return <Term name="optimal">optimal</Term>;
  const unfit =
    state?.status === 'unfit'
      ? `The exact search found a schedule with II ${state.ii}, but ${state.shortage}.`
      : iiBeforeRegisters(loop) !== undefined && registersVerdict(loop);
  const progress = state?.status === 'running' ? state.progress : undefined;
  return (
    <span className="result-extra">
      {loop.forcedIi !== undefined && 'forced, '}lower bound{' '}
      {Math.max(loop.bounds.resMii, loop.bounds.recMii)}
      {state?.status === 'running' && (
        <span className="result-search" aria-live="off">
          <progress
            aria-label="The exact search’s budget"
            title={`The exact search is looking for a smaller II${progress ? `, now at II ${progress.ii}` : ''}.`}
            value={progress ? progress.steps / progress.effort : 0}
          />
          <button
            className="icon-button"
            aria-label="Cancel the exact search"
            title="Cancel the exact search"
            onClick={cancelProof}
          >
            <X size={13} />
          </button>
        </span>
      )}
      {state?.status === 'cancelled' && (
        <button className="button result-button" onClick={() => startProof(loop, effort)}>
          Search again
        </button>
      )}
      {unfit && (
        <Hint content={unfit}>
          <span className="result-remark" tabIndex={0}>
            , short of registers
          </span>
        </Hint>
      )}
      {proof && (
        <Hint
          content={`The exact search gave up after ${counted(proof.steps, 'step')}. It neither found a smaller II nor ruled one out.`}
        >
          <span className="result-remark" tabIndex={0}>
            {' '}
            unproved
          </span>
        </Hint>
      )}
    </span>
  );
}
