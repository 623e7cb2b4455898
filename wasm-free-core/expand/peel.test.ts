import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkEquivalence } from '../execute/equivalence';
import { verifyFunction } from '../ir/verifier';
import { compile } from '../pipeline';
import { scheduled } from '../testing/staged-loop';
import { assemble } from './assemble';
import { expand } from './expand';
import { Peeler } from './peel';
import { routeOf } from './route';
import { PeelTrace } from './trace';

function expectRight(module, fn, { prologs, kernel }) {
  expect(verifyFunction(fn)).toEqual([]);
  const [verdict] = checkEquivalence({
    module,
    original: module.functions[0],
    transformed: fn,
    loops: [{ prologs, kernel }],
    assumeNoAlias: false,
  });
  expect(verdict).toMatchObject({ status: 'passed' });
  return verdict;
}

const WISHES = fc.array(fc.nat(7), { minLength: 14, maxLength: 14 });
const LOOP_ENDS = fc.constantFrom('implicit', 'register', 'off');

describe.each([1, 2, 3, 4, 5, 6, 7, 8])('with %i stages', (stages) => {
  it('is valid and right for n ≥ S after the last epilog and after every hop', () => {
    const property = fc.property(WISHES, LOOP_ENDS, (wishes, hardware) => {
      const { module, body } = scheduled(stages, wishes, hardware, stages);
      const peeler = new Peeler(body);
      let hops = 0;
      for (const edit of peeler.edits()) {
        const { prologs, kernel, epilogs } = peeler.blocks;
        if (epilogs.length < stages - 1) continue;
        if (edit.kind === 'hop') hops++;
        expectRight(module, assemble(peeler).fn, {
          prologs: prologs.map(({ label }) => label),
          kernel: kernel.label,
        });
      }
      expect(hops).toBe([0, 0, 1, 4, 10, 20, 35, 56][stages - 1]);
    });
    fc.assert(property, { seed: stages, numRuns: 3 });
  });

  it('is right for every n in the end', () => {
    const property = fc.property(WISHES, LOOP_ENDS, (wishes, hardware) => {
      const { module, body } = scheduled(stages, wishes, hardware, 1);
      const { fn, expansion } = expand(body);
      const { trips } = expectRight(module, fn, expansion);
      expect(trips.slice(0, stages + 2)).toEqual(Array.from({ length: stages + 2 }, (_, index) => index));
    });
    fc.assert(property, { seed: stages, numRuns: 20 });
  });
});

describe('the record of four stages', () => {
  const { module, body } = scheduled(4, [0, 0, 0, 1, 1, 2, 2, 3, 3, 3], 'implicit', 1);
  const trace = new PeelTrace(body, {
    module,
    assumeNoAlias: false,
    describe: ({ id }) => id,
    textOf: (op) => op,
  });
  const trials = trace.steps.filter(({ shortTrips }) => shortTrips === 'trial');

  it('fills the last epilog first', () => {
    const epilogs = ({ blocks }) =>
      blocks
        .filter(({ role }) => role === 'epilog')
        .map(({ windows }) =>
          windows
            .flat()
            .map(({ stage }) => stage)
            .join(''),
        );
    expect(trials.map((step) => epilogs(step).join(' '))).toEqual([
      '123 23 3',
      '123 3 23',
      '23 13 23',
      '23 3 123',
      '3 23 123',
    ]);
  });

  it('shows n = 3 right at once, n = 1 after the third hop and n = 2 after the fourth', () => {
    const rightTrips = ({ key }) =>
      trace.detail(key).verdicts.flatMap(({ trips, outcome }) => (outcome === 'right' ? trips : []));
    expect(trials.map(rightTrips)).toEqual([[3], [3], [3], [1, 3], [1, 2, 3]]);
    expect(trace.detail('try-short-trips').verdicts[0]).toMatchObject({
      observed: '"store" stores a value that nobody computed',
      skipped: [
        { iteration: 0, stage: 1 },
        { iteration: 0, stage: 2 },
      ],
    });
  });

  it('pays for the moves with a longer drain', () => {
    expect([trials[0].drainCycles, trials.at(-1).drainCycles]).toEqual([3, 6]);
    expect(routeOf(trials.at(-1).blocks, 4, 10).windows).toBe(10 + 6);
  });

  it('marks what a hop moves, and counts the phis that it marks', () => {
    for (const step of trials.slice(1)) {
      const lines = trace.detail(step.key).code.flatMap(({ lines }) => lines);
      const phis = (change) => lines.filter((line) => line.phi && line.change === change).length;
      expect({ added: phis('added'), rewired: phis('rewired'), removed: phis('removed') }).toEqual(step.phis);
      expect(new Set(lines.filter(({ change }) => change === 'moved-in').map(({ copy }) => copy))).toEqual(
        new Set([step.edit.copy.key]),
      );
    }
  });
});

it('calls a short trip of a graph wrong whenever it skips an operation', () => {
  const source = `digraph { ld [op=load]; m [op=fmul]; acc [op=fadd]; st [op=store];
    ld -> m -> acc -> st; acc -> m [distance=2]; st -> ld [distance=4]; }`;
  const { analysis, peelSteps, peelDetail } = compile({ source });
  const [{ id }] = analysis.loops;
  const verdicts = peelSteps(id).flatMap(({ key }) => peelDetail(id, key).verdicts);
  expect(verdicts.filter(({ outcome }) => outcome === 'wrong').length).toBeGreaterThan(3);
  for (const { outcome, skipped } of verdicts) expect(outcome).toBe(skipped.length > 0 ? 'wrong' : 'right');
});

it('calls a short trip wrong if it skips a store that the data of the trial leave undone', () => {
  const source = `void f(int n, const int *restrict a, int *restrict b, int *restrict c) {
    for (int i = 0; i < n; i++) { if (a[i] == 12345) b[i] = 1; c[i] = a[i] * a[i] * a[i] * a[i]; } }`;
  const { analysis, peelSteps, peelDetail } = compile({ source });
  const [{ id, labels, schedule }] = analysis.loops;
  const { cycle } = schedule.placements[labels.findIndex(({ text }) => text.startsWith('store b'))];
  const skipping = peelSteps(id)
    .flatMap(({ key }) => peelDetail(id, key).verdicts)
    .filter(({ skipped }) => skipped.some(({ stage }) => stage === Math.floor(cycle / schedule.ii)));
  expect(new Set(skipping.map(({ outcome }) => outcome))).toEqual(new Set(['wrong']));
});
