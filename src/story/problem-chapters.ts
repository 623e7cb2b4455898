/** The chapters that study the scheduling problem: its graph, its bounds and the order of its operations. */
import { counted, type Edge, type Machine, type ScheduledLoop, type SwingOrder } from '../../wasm-free-core';
import { shortened } from '../views/drawing/wording';
import type { Chapter, Narration } from './step';
import { asSentence, quoted, quotedList, unitNames } from './words';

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

const LONGEST_REASON = 170;

/** The carried edge that holds the loop back, or else the slowest plain value. Most other carried edges only step a pointer. */
function tellingEdge({ problem: { edges }, bounds }: ScheduledLoop): Edge {
  const critical = bounds.recMii > 1 ? (bounds.recurrences.at(0)?.edges ?? []) : [];
  const plain = edges.filter(({ kind, distance }) => kind === 'true' && distance === 0);
  return (
    critical.map((edge) => edges[edge]).find(({ distance }) => distance > 0) ??
    plain.reduce((best, edge) => (edge.latency > best.latency ? edge : best), plain.at(0) ?? edges[0])
  );
}

function narrateEdges(loop: ScheduledLoop): Narration {
  const { edges } = loop.problem;
  if (edges.length === 0)
    return {
      title: 'No operation waits for another.',
      body: 'The graph has no edges, so only the units limit the schedule.',
    };
  const carried = edges.filter(({ distance }) => distance > 0).length;
  const { latency, reason } = tellingEdge(loop);
  const why = asSentence(shortened(reason.replace(/"([^"]*)"/g, '“$1”'), LONGEST_REASON));
  const crossing =
    carried === 0
      ? 'None reaches into a later iteration.'
      : `${carried === 1 ? 'The dashed one reaches' : `The ${carried} dashed ones reach`} into a later iteration.`;
  return {
    title: `The graph has ${counted(edges.length, 'edge')}, to say what must wait for what. ${crossing}`,
    body: `Take one. ${why} That edge has latency ${latency}: its end issues at least ${counted(latency, 'cycle')} after its start.`,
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

/** Why the swing order begins where it does. A set is a whole knot of recurrences, ranked by its rounded bound. */
function firstSetReason(loop: ScheduledLoop, { sets: [first] }: SwingOrder): string {
  const slowest = loop.bounds.recurrences.at(0)?.edges.map((edge) => loop.problem.edges[edge].from);
  if (!slowest) return 'Recurrences would come first, but there is none.';
  if (!first.includes(slowest[0]))
    return `Recurrences come first. Several tie at a bound of ${loop.bounds.recMii}, so set 1 is the earliest in the source.`;
  return first.length > slowest.length
    ? `The slowest recurrence comes first, but it shares operations with others, so all ${first.length} of their operations form set 1.`
    : 'The slowest recurrence comes first, as set 1.';
}

function narrateOrder(loop: ScheduledLoop, swing: SwingOrder): Narration {
  const { placementOrder = swing.order, origin, problem } = loop;
  const first = quoted(loop, placementOrder[0]);
  if (origin === 'scheduler' && !loop.placementOrder)
    return {
      title: `The swing order begins with ${first}, but it did not make this schedule.`,
      body: `At II = ${loop.schedule.ii} a whole iteration ends before the next begins, so overlap gains nothing. A plain list scheduler placed the operations instead.`,
    };
  const pinned = problem.closingBranch === undefined ? '' : ', once the ends of the kernel are pinned';
  if (placementOrder.some((op, turn) => op !== swing.order[turn]))
    return {
      title: `The scheduler places ${first} first${pinned}: it had to leave the swing order.`,
      body: `At II = ${loop.schedule.ii} the swing order, which begins with ${quoted(loop, swing.order[0])}, left an operation without a slot or took more stages. The table shows the order that did better, and made this schedule.`,
    };
  return {
    title:
      origin === 'saved'
        ? `The swing scheduler would place ${first} first, but this schedule came with the link.`
        : `The swing scheduler places ${first} first${pinned}.`,
    body: `${firstSetReason(loop, swing)} The order starts at the operation of greatest depth in set 1, and sweeps up and down the graph, so that each lands near its neighbours.`,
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
