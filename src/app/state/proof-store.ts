import { create } from 'zustand';
import type { Proof, ProofProgress, ScheduledLoop } from '../../../wasm-free-core';

export type ProofState =
  | { readonly status: 'running'; readonly progress?: ProofProgress }
  | { readonly status: 'done'; readonly proof: Proof }
  | { readonly status: 'cancelled' };

const useProofs = create<{ readonly loop?: ScheduledLoop; readonly state?: ProofState }>(() => ({}));

/** What the exact search knows of this loop, whether it scheduled it or ran behind the heuristic. Absent where there is nothing to prove. */
export const useProof = (loop: ScheduledLoop | undefined): ProofState | undefined =>
  useProofs((proofs) => (loop && proofs.loop === loop ? proofs.state : undefined));
