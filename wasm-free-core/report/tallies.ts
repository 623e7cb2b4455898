import type { DeclineCause } from '../diagnostics';
import type { LoopAnalysis } from '../results';

/** How the loops of a module fared, counted. */
export interface Tallies {
  readonly loops: number;
  readonly withSideExits: number;
  readonly declined: Partial<Record<DeclineCause, number>>;
  readonly pipelined: number;
  readonly singleStage: number;
  /** By the greater of ResMII and RecMII. A tie counts as resources. */
  readonly boundByResources: number;
  readonly boundByRecurrences: number;
  /** Over the scheduled loops. The two sums are equal if every II meets its bound. */
  readonly miiSum: number;
  readonly iiSum: number;
  readonly atMii: number;
}

export function talliesOf(loops: readonly LoopAnalysis[]): Tallies {
  const declined: Tallies['declined'] = {};
  for (const loop of loops)
    if (loop.status === 'declined') declined[loop.cause] = (declined[loop.cause] ?? 0) + 1;
  const scheduled = loops.filter((loop) => loop.status !== 'declined');
  const sum = (each: (loop: (typeof scheduled)[number]) => number | boolean): number =>
    scheduled.reduce((total, loop) => total + Number(each(loop)), 0);
  return {
    loops: loops.length,
    withSideExits: sum(({ sideExits }) => sideExits.length > 0),
    declined,
    pipelined: sum(({ stages }) => stages > 1),
    singleStage: sum(({ stages }) => stages === 1),
    boundByResources: sum(({ bounds }) => bounds.resMii >= bounds.recMii),
    boundByRecurrences: sum(({ bounds }) => bounds.resMii < bounds.recMii),
    miiSum: sum(({ bounds }) => Math.max(bounds.resMii, bounds.recMii)),
    iiSum: sum(({ schedule }) => schedule.ii),
    atMii: sum(({ bounds, schedule }) => schedule.ii === Math.max(bounds.resMii, bounds.recMii)),
  };
}
