import type { Options } from '../document/document';
import { canonicalize, loopForm } from './canonicalize';
import { forwardOpTree } from './forward-op-tree';
import { hardwareLoops } from './hardware-loops';
import { ifConvert } from './if-convert';
import type { IrPass } from './pass';
import { tailPredication } from './tail-predication';
import { vectorize } from './vectorize';

/** In the order in which they run. */
export const IR_PASSES: readonly IrPass[] = [
  canonicalize,
  forwardOpTree,
  ifConvert,
  vectorize,
  hardwareLoops,
  tailPredication,
];

/** The passes with these names, or all of them, after the loop form that they need. */
export function passesNamed(names: Options['passes']): readonly IrPass[] {
  const chosen = IR_PASSES.filter(({ name }) => names?.includes(name) ?? true);
  return chosen.includes(canonicalize) ? chosen : [loopForm, ...chosen];
}
