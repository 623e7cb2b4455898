import type { Options } from '../document/document';
import { canonicalize, loopForm } from './canonicalize';
import { forwardOpTree } from './forward-op-tree';
import { hardwareLoops } from './hardware-loops';
import { ifConvert } from './if-convert';
import type { IrPass } from './pass';
import { tailPredication } from './tail-predication';
import { unroll } from './unroll';
import { vectorize } from './vectorize';

/** In the order in which they run. */
export const IR_PASSES: readonly IrPass[] = [
  canonicalize,
  forwardOpTree,
  ifConvert,
  vectorize,
  unroll,
  hardwareLoops,
  tailPredication,
];

/** The passes that `options.passes` names, or else all that are wanted, after the loop form that they need. */
export function passesNamed(options: Options): readonly IrPass[] {
  const chosen = IR_PASSES.filter(
    (pass) => options.passes?.includes(pass.name) ?? pass.isAsked?.(options) ?? true,
  );
  return chosen.includes(canonicalize) ? chosen : [loopForm, ...chosen];
}
