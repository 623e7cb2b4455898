import { describe, expect, it } from 'vitest';
import { analyze } from '../pipeline';
import { explainIi } from '.';
import { boundSentence, recMiiFormula, resMiiFormula } from './limits';
import { plainText } from './phrase';

function scheduleGraph(statements, options = {}) {
  const { loops, machine } = analyze({
    source: `digraph { ${statements} }`,
    options: { verify: false, ...options },
  });
  return { loop: loops[0], machine };
}

const MULTIPLY_ADD =
  'a [op=load]; b [op=load]; m [op=fmul]; s [op=fadd]; c [op=store]; {a b} -> m -> s -> c; edge [latency=1, distance=1]; a -> a; b -> b; c -> c;';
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
    [
      'units="x:1 y:1 z:1 w:1"; node [uses="x y z w"]; a; b; a -> a [latency=2, distance=1];',
      'Two operations share one x unit, two operations share one y unit, and two operations share one z unit, so II is at least 2. The w unit and one more recurrence need as long.',
    ],
    ['a -> b;', 'No unit and no recurrence stops a new iteration from starting every cycle.'],
  ])('explains %s', (graph, expected) => {
    const { loop, machine } = scheduleGraph(graph);
    expect(boundSentence(loop, machine)).toBe(expected);
  });
});

describe('the gap above the bound', () => {
  const { loop: forced, machine } = scheduleGraph(MULTIPLY_ADD, { ii: 4 });
  const failures = [2, 3].map((ii) => ({ ii, cause: 'no-slot', op: 2 }));
  const found = { ...forced, forcedIi: undefined, failures };
  const told = (loop, proof?) => plainText(explainIi(loop, machine, proof).gap.text, loop.labels);

  it('is absent at the bound', () => {
    expect(explainIi(scheduleGraph(MULTIPLY_ADD).loop, machine).gap).toBeUndefined();
  });

  it('tells who chose the II', () => {
    expect(told(forced)).toBe('II 4 was asked for, so no smaller one was tried.');
    expect(told({ ...forced, origin: 'saved' })).toContain('saved with this document');
    expect(told({ ...found, givenOrder: [0] })).toMatch(/^In the order that was given.*Another order/);
  });

  it('does not pass a failure off as a proof', () => {
    expect(told(found)).toBe(
      'At II 2 the scheduler found no slot for “m”; II 3 failed too. The scheduler is a heuristic: a smaller II may still have a schedule.',
    );
    const verdicts = [{ ii: 2, answer: 'gave-up' }];
    expect(told(found, { schedule: found.schedule, optimal: false, verdicts })).toContain('gave up at II 2');
    expect(told(found, { schedule: { ii: 3 }, optimal: true, verdicts: [] })).toContain(
      'found a schedule at II 3',
    );
  });

  it('blames the trip count where that was the cause', () => {
    const failures = [{ ii: 3, cause: 'too-many-stages', stages: 3 }];
    expect(told({ ...found, failures })).toContain('3 stages, more than the loop has iterations');
  });

  it('names the operations that refute an II', () => {
    const graph =
      'units="x:1"; a [uses=x]; b [uses=x]; c; a -> b [latency=2]; b -> a [latency=0, distance=1];';
    const { loop, machine } = scheduleGraph(graph, { scheduler: 'exact' });
    const { gap } = explainIi(loop, machine);
    expect(gap.standing).toBe('proved');
    expect(plainText(gap.refuted.text, loop.labels)).toContain(
      'At II 2, “a” and “b” cannot fit together: they compete for the x unit',
    );
  });
});

it('says why an operation waits', () => {
  const { loop, machine } = scheduleGraph(MULTIPLY_ADD);
  expect(explainIi(loop, machine).waits.map((wait) => plainText(wait, loop.labels))).toEqual([
    expect.stringMatching(/^“c” waits 1 cycle: cycle 6 folds onto row 0, where .*memory .* full\.$/),
  ]);
});

it('writes the terms that decide each bound', () => {
  const [units, cycle] = [MULTIPLY_ADD, RECURRENCE].map((graph) => scheduleGraph(graph).loop);
  expect([resMiiFormula(units), recMiiFormula(units)]).toEqual(['max(⌈3/2⌉, ⌈5/4⌉) = 2', '1']);
  expect([resMiiFormula(cycle), recMiiFormula(cycle)]).toEqual(['1', '⌈5/2⌉ = 3']);
});

it('lists the limits, the greatest first', () => {
  const { loop, machine } = scheduleGraph(MULTIPLY_ADD);
  expect(explainIi(loop, machine).limits.slice(0, 3)).toMatchObject([
    { name: 'memory', need: 3, per: 2, binds: true, ops: [0, 1, 4] },
    { name: 'issue slot', need: 5, per: 4, binds: true },
    { need: 1, per: 1, binds: false },
  ]);
});
