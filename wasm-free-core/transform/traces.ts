import type { ForwardingTrace } from './forward-op-tree/trace';
import type { VectorizeTrace } from './vectorize/trace';
import type { HardwareLoopTrace } from './hardware-loops/trace';
import type { TailTrace } from './tail-predication/trace';

/** A record of what a pass decided, refusals included. Plain data. */
export type PassTrace = ForwardingTrace | VectorizeTrace | HardwareLoopTrace | TailTrace;
