import { counted, type Machine, type ScheduledLoop } from '../../../wasm-free-core';
import { lowerBound, recurrenceClause, recurrenceOps, resourceClause, resourceName } from './explain-ii';

/** The cycles that one resource or one recurrence needs for each iteration. */
export interface BoundBar {
  readonly key: string;
  readonly name: string;
  /** Demand over supply, or latency over distance. */
  readonly fraction: string;
  /** Its length, where the II line is at 1. */
  readonly share: number;
  /** Whether it sets the lower bound. */
  readonly binds: boolean;
  readonly ops: readonly number[];
  readonly explanation: string;
}

const MAX_RESOURCE_BARS = 8;
const MAX_RECURRENCE_BARS = 3;

/** Longest first. Besides the critical one, only recurrences that need more than a cycle are worth a bar. */
export function boundBars(loop: ScheduledLoop, machine: Machine): BoundBar[] {
  const { resources, recurrences } = loop.bounds;
  const measures = (need: number, per: number, bound: number, clause: string) => ({
    fraction: `${need} / ${per}`,
    share: Math.max(need, 0) / per / loop.schedule.ii,
    binds: bound > 1 && bound === lowerBound(loop),
    explanation: `At least ${counted(Math.max(bound, 1), 'cycle')} for each iteration: ${clause}.`,
  });
  const ofResources = resources
    .filter(({ demand }) => demand > 0)
    .slice(0, MAX_RESOURCE_BARS)
    .map((resource) => ({
      key: JSON.stringify(resource.units),
      name: resourceName(resource, machine),
      ops: resource.ops,
      ...measures(resource.demand, resource.supply, resource.bound, resourceClause(resource, machine)),
    }));
  const ofRecurrences = recurrences
    .filter(({ bound }, index) => index === 0 || bound > 1)
    .slice(0, MAX_RECURRENCE_BARS)
    .map((recurrence, index, all) => ({
      key: `${index}`,
      name: all.length === 1 ? 'recurrence' : `recurrence ${index + 1}`,
      ops: recurrenceOps(loop, recurrence),
      ...measures(
        recurrence.latency,
        recurrence.distance,
        recurrence.bound,
        recurrenceClause(recurrence, loop),
      ),
    }));
  return [...ofResources, ...ofRecurrences].sort((a, b) => b.share - a.share);
}
