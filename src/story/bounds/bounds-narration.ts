import { sum } from 'd3-array';
import {
  counted,
  type Edge,
  type Machine,
  type Recurrence,
  type ResourceBound,
  type ScheduledLoop,
} from '../../../wasm-free-core';
import { familyOf } from '../graph/edge-families';
import { reasonOf } from '../graph/edge-narration';
import type { Narration } from '../step';
import { listOf, quoted, quotedList, unitNames } from '../words';

export const opsAround = ({ problem }: ScheduledLoop, { edges }: Recurrence): number[] =>
  edges.map((edge) => problem.edges[edge].from);

const named = (machine: Machine, { units }: ResourceBound): string => `“${unitNames(machine, units)}”`;

const ceiling = ({ demand, supply, bound }: ResourceBound): string =>
  `⌈${demand}/${supply}⌉ = ${counted(bound, 'cycle')}`;

export function narrateIdleUnits(machine: Machine, idle: readonly ResourceBound[]): Narration {
  const names = listOf(
    idle.map((unit) => named(machine, unit)),
    3,
  );
  return {
    title: 'Every II cycles, the units must do the work of one whole iteration.',
    body: `So stack that work up: a column for each unit, a row for each cycle. The light loads come first: the work for ${names} fits into ${counted(idle[0].bound, 'cycle')}.`,
  };
}

export function narrateUnit(loop: ScheduledLoop, machine: Machine, unit: ResourceBound): Narration {
  const { units, ops, demand, supply, bound } = unit;
  const needs = `${quotedList(loop, ops)} ${ops.length === 1 ? 'needs' : 'need'}`;
  const what = units.length > 1 ? 'one of these, whichever is picked,' : 'it';
  const rounding = demand % supply !== 0 && bound > 1 ? ' A part of a row counts whole.' : '';
  return {
    title: `${named(machine, unit)}: a demand of ${demand} against a supply of ${supply} takes ${ceiling(unit)}.`,
    body: `${needs} ${what} for ${counted(demand, 'cycle')} in all, and the machine offers ${supply} in each cycle.${rounding}`,
  };
}

export function narrateResources(loop: ScheduledLoop, machine: Machine): Narration {
  const { resMii, resources } = loop.bounds;
  const title = `The units allow no II below ${resMii}.`;
  const busiest = resources.at(0);
  if (!busiest)
    return {
      title,
      body: 'No operation holds a unit, so ResMII is 1: an iteration could begin in every cycle.',
    };
  const tied = resources.slice(1).filter(({ bound }) => bound === resMii && bound > 1);
  const ties =
    tied.length > 0
      ? ` So does that of ${listOf(
          tied.map((unit) => named(machine, unit)),
          2,
        )}.`
      : '';
  return {
    title,
    body: `The tallest stack decides. That of ${named(machine, busiest)} takes ${ceiling(busiest)}.${ties} ResMII is ${resMii}.`,
  };
}

const measure = ({ latency, distance }: Recurrence): string => `latency ${latency} over distance ${distance}`;

function cycleName(loop: ScheduledLoop, cycle: Recurrence): string {
  return quotedList(loop, opsAround(loop, cycle));
}

const onlyStep = (loop: ScheduledLoop, cycles: readonly Recurrence[]): boolean =>
  cycles.every(({ edges }) => edges.every((edge) => familyOf(loop, loop.problem.edges[edge]) === 'pointer'));

export function narrateShortCycles(loop: ScheduledLoop, cycles: readonly Recurrence[]): Narration {
  const [slowest] = cycles;
  const kind = onlyStep(loop, cycles)
    ? 'a step of a pointer or a counter'
    : 'a recurrence that does not bind';
  return {
    title: 'A cycle in the graph is a recurrence: an operation waits for its own earlier self.',
    body: `${cycles.length === 1 ? `First comes ${kind}. It runs` : `First come ${cycles.length} cycles, each ${kind}. The slowest runs`} through ${cycleName(loop, slowest)}: ${measure(slowest)}, which II ${Math.max(slowest.bound, 1)} covers.`,
  };
}

export const narrateCycle = (loop: ScheduledLoop, cycle: Recurrence): Narration => ({
  title: `A recurrence of ${measure(cycle)} needs an II of ⌈${cycle.latency}/${cycle.distance}⌉ = ${cycle.bound}.`,
  body: `It runs through ${cycleName(loop, cycle)}. One turn takes ${counted(cycle.latency, 'cycle')}, and must be done within ${cycle.distance} × II.${cycle.bound === loop.bounds.recMii ? ' Another cycle needs as much, and we will follow that one.' : ''}`,
});

/** Follows the edges from `first` up to `traced`. */
export function narrateTrace(
  loop: ScheduledLoop,
  cycle: readonly Edge[],
  first: number,
  traced: number,
): Narration {
  const running = (of: (edge: Edge) => number): string => {
    const [before, added] = [sum(cycle.slice(0, first), of), sum(cycle.slice(first, traced), of)];
    return first === 0 || added === 0
      ? `${before + added}`
      : `${before} ${added < 0 ? '−' : '+'} ${Math.abs(added)} = ${before + added}`;
  };
  const last = cycle[traced - 1];
  const way =
    first === 0
      ? `Follow the critical cycle from ${quoted(loop, cycle[0].from)}${last.to === cycle[0].from ? ' to itself' : ''}`
      : `${traced === cycle.length ? 'Back' : 'On'} to ${quoted(loop, last.to)}`;
  return {
    title: `${way}: latency ${running(({ latency }) => latency)}, distance ${running(({ distance }) => distance)}.`,
    body: `${traced - first > 1 ? `That is ${counted(traced - first, 'edge')}. The last: ` : ''}${reasonOf(last)}`,
  };
}

export function narrateRecurrences(loop: ScheduledLoop): Narration {
  const { recMii, recurrences } = loop.bounds;
  const critical = recurrences.at(0);
  const free = 'No recurrence holds the loop back.';
  if (!critical) return { title: free, body: 'The graph has no cycle, so RecMII is 1.' };
  const verdict = `${measure(critical)}, so RecMII is ${recMii}.`;
  if (recMii === 1)
    return {
      title: free,
      body: `A cycle in the graph makes an operation wait for its own earlier self. ${onlyStep(loop, recurrences) ? 'Here only pointers and counters do. ' : ''}The slowest runs through ${cycleName(loop, critical)}: ${verdict}`,
    };
  const { latency, distance } = critical;
  return {
    title: `The recurrences allow no II below ${recMii}.`,
    body: `${quoted(loop, opsAround(loop, critical)[0])} comes round again ${counted(distance, 'iteration')} later, which is ${distance} × II cycles, and what it waits for takes ${latency}. That is ${verdict}`,
  };
}

export function narrateGreater({ bounds: { resMii, recMii }, forcedIi }: ScheduledLoop): Narration {
  const least = Math.max(resMii, recMii);
  const cause =
    least === 1
      ? 'Neither rules anything out.'
      : resMii === recMii
        ? 'The units and the recurrences agree, so easing only one of them would gain nothing.'
        : resMii > recMii
          ? 'The units are the limit: shorter latencies would not lower it.'
          : 'A recurrence is the limit: more units would not lower it.';
  const next =
    forcedIi === undefined
      ? `The search starts at II = ${least}, though a bound does not promise that a schedule exists there.`
      : `A search would start there, but II is forced to ${forcedIi}.`;
  return {
    title: `Both bounds must hold, so take the greater: max(${resMii}, ${recMii}) = ${least}.`,
    body: `${cause} ${next}`,
  };
}
