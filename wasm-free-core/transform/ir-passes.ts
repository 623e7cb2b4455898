import { canonicalize, loopForm } from './canonicalize';
import { hardwareLoops } from './hardware-loops';
import { ifConvert } from './if-convert';
import type { IrPass } from './pass';

/** In the order in which they run. */
export const IR_PASSES: readonly IrPass[] = [canonicalize, ifConvert, hardwareLoops];

/** The passes with these names, or all of them, after the loop form that they need. */
export function passesNamed(names: readonly string[] | undefined): readonly IrPass[] {
  const chosen = IR_PASSES.filter(({ name }) => names?.includes(name) ?? true);
  return chosen.includes(canonicalize) ? chosen : [loopForm, ...chosen];
}
