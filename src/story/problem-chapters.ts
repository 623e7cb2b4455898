/** The chapters that study the scheduling problem: its graph, its bounds and the order of its operations. */
import type { Machine, ScheduledLoop, SwingOrder } from '../../wasm-free-core';
import { counted } from '../views/drawing/wording';
import type { Chapter, Narration } from './step';
import { quoted, quotedList, unitNames } from './words';

function narrateOperations(loop: ScheduledLoop): Narration {
  const { ops } = loop.problem;
  const title = `One iteration is ${counted(ops.length, 'operation')}, each a node of the graph.`;
  if (ops.length === 0) return { title, body: 'Nothing in this loop needs a unit.' };
  const slowest = ops.reduce((best, { latency }, op) => (latency > ops[best].latency ? op : best), 0);
  return {
    title,
    body: `An operation holds some of the machine’s units, and its result comes after its latency. None is slower than ${quoted(loop, slowest)}, at ${counted(ops[slowest].latency, 'cycle')}.`,
  };
}

function narrateEdges(loop: ScheduledLoop): Narration {
  const { edges } = loop.problem;
  if (edges.length === 0)
    return {
      title: 'No operation waits for another.',
      body: 'The graph has no edges, so only the units limit the schedule.',
    };
  const carried = edges.filter(({ distance }) => distance > 0);
  const { from, to, latency, distance } =
    carried.find((edge) => edge.from !== edge.to) ?? edges.find((edge) => edge.distance === 0) ?? edges[0];
  const later = distance === 0 ? '' : `, ${counted(distance, 'iteration')} later,`;
  const crossing =
    carried.length === 0
      ? 'Every edge has distance 0, so iterations do not wait for each other.'
      : `The dashed edges, ${carried.length} here, have a distance: they reach into a later iteration.`;
  return {
    title: `The graph has ${counted(edges.length, 'edge')}, to say what must wait for what.`,
    body: `For one, ${quoted(loop, to)}${later} issues at least ${counted(latency, 'cycle')} after ${quoted(loop, from)}. ${crossing}`,
  };
}

export const graphChapter = (loop: ScheduledLoop): Chapter => ({
  key: 'graph',
  label: 'Graph',
  heading: 'Operations and dependences',
  steps: [
    {
      key: 'operations',
      section: 'operations',
      content: { kind: 'operations' },
      narrate: () => narrateOperations(loop),
    },
    { key: 'edges', section: 'edges', content: { kind: 'edges' }, narrate: () => narrateEdges(loop) },
  ],
});

function narrateResources(loop: ScheduledLoop, machine: Machine): Narration {
  const { resMii, resources } = loop.bounds;
  const title = `The units allow no II below ${resMii}.`;
  const busiest = resources.at(0);
  if (!busiest)
    return {
      title,
      body: 'No operation holds a unit, so ResMII is 1: an iteration could begin in every cycle.',
    };
  const { units, demand, supply, bound } = busiest;
  return {
    title,
    body: `The busiest is “${unitNames(machine, units)}”: an iteration needs it for ${counted(demand, 'cycle')} in all, and the machine has ${supply}. That takes ⌈${demand}/${supply}⌉ = ${counted(bound, 'cycle')}, so ResMII is ${resMii}.`,
  };
}

function narrateRecurrences(loop: ScheduledLoop): Narration {
  const { resMii, recMii, recurrences } = loop.bounds;
  const start = `The search starts at the greater bound, II = ${Math.max(resMii, recMii)}.`;
  const critical = recurrences.at(0);
  if (!critical)
    return {
      title: 'No recurrence holds the loop back.',
      body: `The graph has no cycle, so RecMII is 1. ${start}`,
    };
  const { edges, latency, distance } = critical;
  const ops = edges.map((edge) => loop.problem.edges[edge].from);
  return {
    title: `The recurrences allow no II below ${recMii}.`,
    body: `The slowest runs through ${quotedList(loop, ops)}: latency ${latency} over distance ${distance}, so RecMII is ${recMii}. ${start}`,
  };
}

export const boundsChapter = (loop: ScheduledLoop, machine: Machine): Chapter => ({
  key: 'bounds',
  label: 'Bounds',
  heading: 'Lower bounds',
  steps: [
    {
      key: 'resources',
      section: 'units',
      content: { kind: 'resources' },
      narrate: () => narrateResources(loop, machine),
    },
    {
      key: 'recurrences',
      section: 'recurrences',
      content: { kind: 'recurrences' },
      showCritical: true,
      narrate: () => narrateRecurrences(loop),
    },
  ],
});

function narrateAttributes(loop: ScheduledLoop, { attributes, order }: SwingOrder): Narration {
  const free = order.filter((op) => attributes[op].mobility > 0);
  const slack =
    free.length === 0
      ? 'Here it is 0 throughout: every operation is on a longest path.'
      : `Here ${quotedList(loop, free)} can slide; the rest are on a longest path.`;
  return {
    title: 'How early and how late could each operation issue?',
    body: `The gap between ASAP and ALAP is an operation’s mobility. ${slack}`,
  };
}

function narrateOrder(loop: ScheduledLoop, { order }: SwingOrder): Narration {
  const next =
    order.length > 1 ? `Next comes ${quoted(loop, order[1])}.` : 'Here there is no other operation.';
  return {
    title: `The swing scheduler will place ${quoted(loop, order[0])} first.`,
    body: `It takes recurrences first, the slowest before the others, and sweeps up and down the graph, so that an operation can be put close to neighbours already placed. ${next}`,
  };
}

export const orderChapter = (loop: ScheduledLoop, swing: SwingOrder): Chapter => ({
  key: 'order',
  label: 'Order',
  heading: 'Swing order',
  steps: [
    {
      key: 'attributes',
      section: 'slack',
      content: { kind: 'attributes', ordered: false },
      narrate: () => narrateAttributes(loop, swing),
    },
    {
      key: 'order',
      section: 'order',
      content: { kind: 'attributes', ordered: true },
      narrate: () => narrateOrder(loop, swing),
    },
  ],
});
