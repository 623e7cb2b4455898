/** The pictures that each IR pass has of its own work. */
import type { PassTrace } from '../../../wasm-free-core';
import { forwardOpTreeSteps, type ForwardingScene } from './forward-op-tree';
import { hardwareLoopsSteps, type HardwareLoopScene } from './hardware-loops';
import type { PassSetting, PassStep } from './pass-story';
import { tailPredicationSteps, type TailScene } from './tail-predication';
import { vectorizeSteps, type VectorizeScene } from './vectorize';

export type Picture =
  | { readonly pass: 'forward-op-tree'; readonly scene: ForwardingScene }
  | { readonly pass: 'vectorize'; readonly scene: VectorizeScene }
  | { readonly pass: 'hardware-loops'; readonly scene: HardwareLoopScene }
  | { readonly pass: 'tail-predication'; readonly scene: TailScene };

const framed = <Pass, Scene>(
  pass: Pass,
  steps: readonly PassStep<Scene>[],
): PassStep<{ pass: Pass; scene: Scene }>[] =>
  steps.map((step) => ({ ...step, scene: { pass, scene: step.scene } }));

export function pictureSteps(trace: PassTrace, setting: PassSetting): PassStep<Picture>[] {
  switch (trace.pass) {
    case 'forward-op-tree':
      return framed(trace.pass, forwardOpTreeSteps(trace, setting));
    case 'vectorize':
      return framed(trace.pass, vectorizeSteps(trace, setting));
    case 'hardware-loops':
      return framed(trace.pass, hardwareLoopsSteps(trace, setting));
    case 'tail-predication':
      return framed(trace.pass, tailPredicationSteps(trace, setting));
  }
}
