/** Edges and cycles laid along a time axis, in cycles. */
import { cumsum, max, min, range, sum } from 'd3-array';
import { counted, type Edge } from '../../../wasm-free-core';

export interface Bar {
  /** Absent for a run of operations, in a cycle too long to draw one by one. */
  readonly op?: number;
  readonly lane: number;
  readonly start: number;
  readonly length: number;
  readonly note: string;
  /** The operation that waits, with which the chart ends. */
  readonly waits?: boolean;
}

/** `count` stretches of `length` cycles, end to end. */
export interface Stretch {
  readonly lane: number;
  readonly start: number;
  readonly length: number;
  readonly count: number;
  readonly text: string;
  readonly tone: 'barred' | 'short' | 'enough';
  /** Said after its end. */
  readonly verdict?: string;
}

export interface TimeChartModel {
  readonly lanes: readonly string[];
  /** Each waits for the one before. */
  readonly bars: readonly Bar[];
  readonly stretches: readonly Stretch[];
  readonly start: number;
  readonly end: number;
}

const MAX_EDGES_IN_OWN_LANES = 4;
const MAX_ITERATION_LANES = 4;
const MAX_BARS = 40;
/** The share of the axis that is kept after the last event, for the operation that waits and the verdicts. */
const TAIL = 0.4;

export const iterationName = (distance: number): string =>
  distance === 0 ? 'this iteration' : distance === 1 ? 'next iteration' : `${distance} iterations on`;

function axisOver(times: readonly number[]): { start: number; end: number } {
  const [start, last] = [min(times) ?? 0, max(times) ?? 0];
  return { start, end: last + Math.max(1, Math.ceil((last - start) * TAIL)) };
}

/** An edge's source, the cycles in which its target must not issue, and the target at its earliest. */
export function edgeChart({ from, to, latency, distance }: Edge, tooEarly: string): TimeChartModel {
  const lead = Math.min(latency, 0) - (latency > 0 ? 0 : 1);
  const axis = axisOver([lead, 0, latency]);
  return {
    ...axis,
    lanes: [iterationName(0), distance === 0 ? 'same iteration' : iterationName(distance)],
    bars: [
      { op: from, lane: 0, start: 0, length: latency > 0 ? latency : 1, note: `latency ${latency}` },
      { op: to, lane: 1, start: latency, length: axis.end - latency, note: 'from here on', waits: true },
    ],
    stretches: [{ lane: 1, start: lead, length: latency - lead, count: 1, text: tooEarly, tone: 'barred' }],
  };
}

/**
 * One turn of a cycle, each operation as early as the one before allows. With all of it `traced` or not given,
 * the first operation comes round again. Without `traced`, the iterations' starts are laid beneath for comparison.
 */
export function cycleChart(cycle: readonly Edge[], bound: number, traced?: number): TimeChartModel {
  const times = [0, ...cumsum(cycle, ({ latency }) => latency)];
  const iterations = [0, ...cumsum(cycle, ({ distance }) => distance)];
  const [latency, distance] = [times[cycle.length], iterations[cycle.length]];

  const visited = [...new Set(iterations)];
  const isStairs = cycle.length <= MAX_EDGES_IN_OWN_LANES;
  const isFolded = visited.length > MAX_ITERATION_LANES;
  const lanes = isStairs
    ? iterations.map((each, place) => (each === iterations[place - 1] ? '' : iterationName(each)))
    : isFolded
      ? [iterationName(0), 'in between', iterationName(distance)]
      : visited.map(iterationName);
  const laneOf = (place: number): number => {
    if (isStairs) return place;
    if (!isFolded) return visited.indexOf(iterations[place]);
    return iterations[place] === 0 ? 0 : iterations[place] < distance ? 1 : 2;
  };

  const least = Math.max(bound, 1);
  const axis = axisOver([...times, least * distance]);
  const reached = traced ?? cycle.length;
  const stride = Math.ceil(cycle.length / MAX_BARS);
  const bars = range(0, reached, stride).map((place): Bar => {
    const run = cycle.slice(place, Math.min(place + stride, reached));
    const length = sum(run, (edge) => edge.latency);
    return {
      op: run.length === 1 ? run[0].from : undefined,
      lane: laneOf(place),
      start: times[place],
      length: Math.max(length, 0),
      note: run.length > 1 ? counted(run.length, 'operation') : isStairs ? `latency ${length}` : '',
    };
  });
  const last: Bar = {
    op: cycle[reached - 1].to,
    lane: laneOf(reached),
    start: times[reached],
    length: axis.end - Math.max(latency, times[reached]),
    note: `from ${times[reached]} on`,
    waits: true,
  };

  const tried = traced !== undefined ? [] : least > 1 ? [least - 1, least] : [least];
  const stretches = tried.map((ii, place): Stretch => {
    const isShort = ii * distance < latency;
    const verdict = `${distance} × ${ii} ${isShort ? '<' : '≥'} ${latency}: ${isShort ? 'too soon' : 'in time'}`;
    return {
      lane: lanes.length + place,
      start: 0,
      length: ii,
      count: distance,
      text: 'II',
      tone: isShort ? 'short' : 'enough',
      verdict,
    };
  });
  return {
    ...axis,
    lanes: [...lanes, ...tried.map((ii) => `at II ${ii}`)],
    bars: [...bars, last],
    stretches,
  };
}
