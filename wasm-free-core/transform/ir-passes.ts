import { canonicalize } from './canonicalize';
import { hardwareLoops } from './hardware-loops';
import type { IrPass } from './pass';

/** In the order in which they run. */
export const IR_PASSES: readonly IrPass[] = [canonicalize, hardwareLoops];
