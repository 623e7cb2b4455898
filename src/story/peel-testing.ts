import { compile, type PeelDetail, type PeelStep, type ScheduledLoop } from '../../wasm-free-core';
import { peelScenes, type PeelScene } from './peel-story';

export interface PeeledLoop {
  readonly loop: ScheduledLoop;
  readonly steps: readonly PeelStep[];
  scenes(moves: 'hops' | 'stages'): PeelScene[];
  detailOf(scene: PeelScene): PeelDetail | undefined;
}

/** For tests: a chain of operations at II 1. Each latency above 1 leaves empty stages after its operation. */
export function peeledChain(latencies: readonly number[]): PeeledLoop {
  const nodes = latencies.map((latency, op) => `op${op} [latency=${latency}];`);
  const edges = latencies.slice(1).map((_, op) => `op${op} -> op${op + 1};`);
  const compilation = compile({ source: `digraph loop { ${[...nodes, ...edges].join(' ')} }` });
  const [loop] = compilation.analysis.loops;
  if (loop.status === 'declined') throw new Error('The chain was not scheduled.');
  const steps = compilation.peelSteps(loop.id);
  return {
    loop,
    steps,
    scenes: (moves) => peelScenes(steps, moves),
    detailOf: ({ step, since }) => step && compilation.peelDetail(loop.id, step.key, since),
  };
}

export const peeledStages = (stages: number): PeeledLoop => peeledChain(Array<number>(stages).fill(1));
