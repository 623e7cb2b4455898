/** The exact search has a worker of its own, so that it never keeps an edit waiting and can be stopped at once. */
import { expose } from 'comlink';
import { prove, type Problem, type Proof, type ProofProgress, type Schedule } from '../../wasm-free-core';

const prover = {
  prove: (
    problem: Problem,
    known: Schedule,
    effort: number | undefined,
    onProgress: (progress: ProofProgress) => void,
  ): Proof => prove(problem, known, { effort, onProgress: (progress) => void onProgress(progress) }),
};

export type Prover = typeof prover;

expose(prover);
