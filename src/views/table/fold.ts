import { range } from 'd3-array';

/** A stage on its way down into the kernel, or back up. */
export interface Flight {
  readonly stage: number;
  readonly direction: 'down' | 'up';
  /** How long it waits before it sets out, in steps of motion. */
  readonly delay: number;
}

/** Stages past this many are folded at once. */
const MAX_FLIGHTS = 32;
/** All the stages of one jump set out within this many steps. */
const JUMP_SPREAD = 0.6;
const REPLAY_SPREAD = 8;

function inTurn(stages: readonly number[], direction: Flight['direction'], pause: number): Flight[] {
  return stages.slice(0, MAX_FLIGHTS).map((stage, turn) => ({ stage, direction, delay: turn * pause }));
}

/** What is in the air once the number of folded stages changes. An empty table (-1) has nothing to move. */
export function flightsAfter(inAir: readonly Flight[], from: number, to: number): Flight[] {
  if (from < 0 || to < 0) return [];
  const stages = to > from ? range(from, to) : range(to, from).reverse();
  const leaving = inTurn(stages, to > from ? 'down' : 'up', JUMP_SPREAD / stages.length);
  return [
    ...inAir.filter(({ stage }) => stage < Math.min(from, to) || stage >= Math.max(from, to)),
    ...leaving,
  ];
}

/** Every folded stage comes down again, each once the one before has landed, or sooner if there are many. */
export const replayFlights = (folded: number): Flight[] =>
  inTurn(range(folded), 'down', Math.min(1.5, REPLAY_SPREAD / Math.min(folded, MAX_FLIGHTS)));
