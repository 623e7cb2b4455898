import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Session } from '../driver/session';
import { type Input, cyclesOfRun, compile, shapeOfRun } from '../index';
import { allocate } from '../registers/allocate';
import { valuesOf } from '../registers/values';
import { arbitraryLoop } from '../testing/loops';
import type { SimulationResult } from './records';
import { simulate } from './simulate';

const STYLES = ['peel', 'classic', 'unroll', 'kernel-only'] as const;
const MAC = `void f(int n, int k, int *restrict a, int *restrict b, int *restrict c) {
  for (int i = 0; i < n; i++) c[i] = a[i] * b[i] + k;
}`;

afterEach(() => vi.restoreAllMocks());

/** The first loop and its body, as the session hands them to the simulator. */
function subjectOf(input: Input) {
  const finish = vi.spyOn(Session.prototype, 'finish');
  const id = compile(input).analysis.loops.at(0)?.id ?? '';
  return (finish.mock.contexts.at(-1) as Session).recordOf(id, (loop, subject) => ({ loop, subject }));
}

function mac() {
  const found = subjectOf({ source: MAC, target: 'itanium2' });
  if (!found) throw new Error('the loop was not scheduled');
  return found;
}

function ran(result: SimulationResult | undefined) {
  if (result?.status !== 'ran') throw new Error(result?.reason);
  return result;
}

describe('the simulator', () => {
  it("gets the interpreter's results in every style, in the cycles of the formula", { timeout: 0 }, () => {
    let overlapped = 0;
    const targets = fc.constantFrom('hexagon', 'itanium2', 'ultrasparc');
    fc.assert(
      fc.property(arbitraryLoop(), targets, fc.integer({ min: 1, max: 14 }), (source, target, trips) => {
        const found = subjectOf({ source, target });
        if (!found) return;
        const { loop, subject } = found;
        const { unroll } = allocate(
          valuesOf(subject.body, subject.machine),
          loop.schedule,
          subject.machine,
          'unrolled',
        );
        for (const style of STYLES) {
          const result = simulate(loop, subject, { trips }, { style });
          if (result.status !== 'ran') continue;
          const { pipelined, unpipelined } = result;
          expect([style, ...pipelined.faults, ...unpipelined.faults]).toEqual([style]);
          expect(pipelined.difference ?? unpipelined.difference).toBeUndefined();
          if (loop.sideExits.length > 0) continue;
          const shape = { ...shapeOfRun(loop), style, unroll: style === 'unroll' ? unroll : 1 };
          expect(pipelined.cycles).toBe(cyclesOfRun(shape, result.trips));
          expect(unpipelined.cycles).toBe(result.trips * loop.unpipelined.ii);
          if (loop.stages > 1 && pipelined.registers !== 'private') overlapped++;
        }
      }),
      {
        numRuns: Number(process.env.PROPERTY_RUNS ?? 30),
        seed: Number(process.env.PROPERTY_SEED ?? 1),
        endOnFailure: true,
      },
    );
    expect(overlapped).toBeGreaterThan(10);
  });

  it('catches a register that is overwritten while live', () => {
    const { loop, subject } = mac();
    const right = allocate(
      valuesOf(subject.body, subject.machine),
      loop.schedule,
      subject.machine,
      'unrolled',
    );
    const homes = right.homes.map((home) =>
      home.kind === 'static' ? { ...home, registers: home.registers.slice(0, 1) } : home,
    );
    const allocation = { ...right, homes };
    const { pipelined } = ran(simulate(loop, subject, { trips: 40 }, { style: 'classic', allocation }));
    expect(pipelined.faults[0].kind).toBe('overwritten');
    expect(pipelined.difference).toBeDefined();
  });

  it('catches a read before the latency has passed, and an overbooked unit', () => {
    const { loop, subject } = mac();
    const faultWith = (change: Partial<typeof loop.problem>) =>
      ran(simulate({ ...loop, problem: { ...loop.problem, ...change } }, subject, { trips: 8 })).pipelined
        .faults[0].kind;
    expect(
      faultWith({ edges: loop.problem.edges.map((edge) => ({ ...edge, latency: edge.latency + 1 })) }),
    ).toBe('not-ready');
    expect(faultWith({ units: new Map() })).toBe('overbooked');
  });

  it('takes good edits and answers bad ones', () => {
    const { loop, subject } = mac();
    const edits = Object.entries({ k: '100', 'a[0]': '6', 'b[0]': '7', 'a[1]': 'x', n: '3', z: '1' });
    const { pipelined, rejected, same } = ran(simulate(loop, subject, { trips: 4, edits }));
    expect(same).toBe(true);
    expect(pipelined.accesses.find(({ writes }) => writes)?.text).toBe('142');
    expect(rejected.map(({ name }) => name).sort()).toEqual(['a[1]', 'n', 'z']);
  });

  it.each([
    [
      'a side exit',
      'itanium2',
      'int f(char *s, int *restrict o) { int i = 0; while (s[i]) { o[i] = s[i] * s[i]; i++; } return i; }',
    ],
    ['vectors', 'cortex-m55', MAC],
    ['a graph', 'hexagon', 'digraph { a -> b [latency=3]; b -> c [latency=2]; c -> b [distance=2] }'],
  ])('serves a loop with %s', (_, target, source) => {
    const compilation = compile({ source, target });
    const { pipelined, unpipelined, same } = ran(
      compilation.simulate(compilation.analysis.loops[0].id, { trips: 6 }),
    );
    expect([...pipelined.faults, ...unpipelined.faults]).toEqual([]);
    expect(same).toBe(true);
  });
});
