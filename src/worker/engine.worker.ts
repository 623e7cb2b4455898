import { expose } from 'comlink';
import { compile, savedSchedulesOf, type Compilation } from '../../wasm-free-core';
import type { Engine, Job } from './engine-messages';

/** The text being typed, and the last good one, which stays on screen. */
const KEPT = 2;
const compilations = new Map<number, Compilation>();

function compilationOf({ id, input }: Job): Compilation {
  const compilation = compilations.get(id) ?? compile(input, () => performance.now());
  compilations.delete(id);
  compilations.set(id, compilation);
  for (const old of [...compilations.keys()].slice(0, -KEPT)) compilations.delete(old);
  return compilation;
}

const engine: Engine = {
  analyze(job) {
    const { analysis } = compilationOf(job);
    return { analysis, schedules: savedSchedulesOf(analysis) };
  },
  passCode: (job, index) => compilationOf(job).passCode(index),
  peelSteps: (job, loop) => compilationOf(job).peelSteps(loop),
  peelDetail: (job, loop, step, since) => compilationOf(job).peelDetail(loop, step, since),
};

expose(engine);
