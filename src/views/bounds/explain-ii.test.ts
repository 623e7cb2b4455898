import { describe, expect, it } from 'vitest';
import { MULTIPLY_ADD, scheduleGraph } from '../drawing/test-loops';
import { boundBars } from './bound-bars';
import { boundSentence, gapSentence, recMiiFormula, resMiiFormula } from './explain-ii';

const RECURRENCE = 'a [latency=3]; b [latency=2]; a -> b; b -> a [distance=2];';

describe('boundSentence', () => {
  it.each([
    [
      MULTIPLY_ADD,
      'Three operations share two memory units, and five operations share four issue slots, so II is at least 2.',
    ],
    [
      RECURRENCE,
      'The recurrence through “a” and “b” takes 5 cycles and spans two iterations, so II is at least 3.',
    ],
    [
      'units="x:1"; a [uses="x x@1 x@2"];',
      'One operation holds the x unit for 3 cycles, so II is at least 3.',
    ],
    [
      'units="x:2"; a [uses="x x@1 x@2"]; b [uses="x"];',
      'Two operations need 4 cycles from two x units, so II is at least 2.',
    ],
    [
      'units="x:1 y:1"; node [uses="x | y"]; a; b; c;',
      'Three operations share x and y, so II is at least 2.',
    ],
    ['a -> b;', 'No unit and no recurrence stops a new iteration from starting every cycle.'],
  ])('explains %s', (graph, expected) => {
    const { loop, machine } = scheduleGraph(graph);
    expect(boundSentence(loop, machine)).toBe(expected);
  });
});

describe('gapSentence', () => {
  const forced = scheduleGraph(MULTIPLY_ADD, { options: { ii: 4 } }).loop;

  it('has nothing to say at the bound', () => {
    expect(gapSentence(scheduleGraph(MULTIPLY_ADD).loop)).toBeUndefined();
  });

  it('tells a forced II from a saved one', () => {
    expect(gapSentence(forced)).toBe('II 4 was asked for, so no smaller one was tried.');
    expect(gapSentence({ ...forced, origin: 'saved' })).toContain('saved with this document');
  });

  it('does not pass a failure off as a proof', () => {
    const failures = [2, 3].map((ii) => ({ ii, cause: 'no-slot', op: 2 }) as const);
    expect(gapSentence({ ...forced, failures })).toBe(
      'At II 2 the scheduler found no slot for “m”; II 3 failed too. The scheduler is a heuristic: a smaller II may still have a schedule.',
    );
  });

  it('blames the trip count where that was the cause', () => {
    const failures = [{ ii: 3, cause: 'too-many-stages', stages: 3 } as const];
    expect(gapSentence({ ...forced, failures })).toContain('3 stages, more than the loop has iterations');
  });
});

it('writes the terms that decide each bound', () => {
  const [units, cycle] = [MULTIPLY_ADD, RECURRENCE].map((graph) => scheduleGraph(graph).loop);
  expect([resMiiFormula(units), recMiiFormula(units)]).toEqual(['max(⌈3/2⌉, ⌈5/4⌉) = 2', '1']);
  expect([resMiiFormula(cycle), recMiiFormula(cycle)]).toEqual(['1', '⌈5/2⌉ = 3']);
});

it('measures bars against II, longest first', () => {
  const { loop, machine } = scheduleGraph(MULTIPLY_ADD);
  expect(boundBars(loop, machine).slice(0, 3)).toMatchObject([
    { name: 'memory', fraction: '3 / 2', share: 0.75, binds: true, ops: [0, 1, 4] },
    { name: 'issue slot', fraction: '5 / 4', share: 0.625, binds: true },
    { fraction: '1 / 1', share: 0.5, binds: false },
  ]);
});
