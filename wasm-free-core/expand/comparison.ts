/** The four expanders on one loop, each asked what its code would cost. */
import { EXPANDERS } from '../document/document';
import { allocate } from '../registers/allocate';
import { valuesOf } from '../registers/values';
import type { ScheduledLoop } from '../results';
import type { Machine } from '../target/machine';
import type { ExpansionCost } from './expander';
import { EXPANDER_OF } from './expanders';
import type { ScheduledBody } from './plan';
import { type ExpansionStyle, type RunShape, shapeOfRun } from './run-plan';

export interface ExpanderFigures extends ExpansionCost {
  readonly style: ExpansionStyle;
  /** Of all files together, in the kernel. */
  readonly registers: number;
  /** For `cyclesOfRun`. */
  readonly shape: RunShape;
}

export type ExpanderRow = ExpanderFigures | { readonly style: ExpansionStyle; readonly refusal: string };

/** A kernel that moves its values along can do with MaxLive. The other two are bound to what the allocator finds. */
function registersFor(
  style: ExpansionStyle,
  loop: ScheduledLoop,
  body: ScheduledBody,
  machine: Machine,
): number {
  if (style === 'peel' || style === 'classic')
    return loop.registers.files.reduce((sum, { maxLive }) => sum + maxLive, 0);
  const { files } = allocate(
    valuesOf(body, machine),
    body.schedule,
    machine,
    style === 'unroll' ? 'unrolled' : 'rotating',
  );
  return files.reduce((sum, { used }) => sum + used, 0);
}

export const compareExpanders = (loop: ScheduledLoop, body: ScheduledBody, machine: Machine): ExpanderRow[] =>
  EXPANDERS.map((style) => {
    const refusal = EXPANDER_OF[style].refusal(body, machine);
    if (refusal !== undefined) return { style, refusal };
    const cost = EXPANDER_OF[style].cost(body, machine);
    const shape = { ...shapeOfRun(loop), style, unroll: cost.unroll };
    return { style, ...cost, registers: registersFor(style, loop, body, machine), shape };
  });
