import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkEquivalence } from '../execute/equivalence';
import { copyFunction } from '../ir/module';
import { verifyFunction } from '../ir/verifier';
import { compile } from '../pipeline';
import { parseModule } from '../testing/parse';
import { hardwareLoops } from '../transform/hardware-loops';
import { resolveTarget } from '../target/resolve-target';
import { assemble } from './assemble';
import { expand } from './expand';
import { Peeler } from './peel';
import { routeOf } from './route';
import { PeelTrace } from './trace';

/** Has a phi of a phi, two phis with one input, a ring of phis and a sum; all are used after the loop. */
const source = (leastTrips) => `
define i32 @f(i32 %n, ptr noalias %in, ptr noalias %out) {
entry:
  %enough = icmp sge i32 %n, ${leastTrips}
  br i1 %enough, label %before, label %skip
before:
  br label %loop
loop:
  %i = phi i32 [ 0, %before ], [ %i.next, %loop ]
  %one.back = phi i32 [ 11, %before ], [ %y, %loop ]
  %twin = phi i32 [ 17, %before ], [ %y, %loop ]
  %two.back = phi i32 [ 13, %before ], [ %one.back, %loop ]
  %left = phi i32 [ 3, %before ], [ %right, %loop ]
  %right = phi i32 [ 5, %before ], [ %left, %loop ]
  %sum = phi i32 [ 1, %before ], [ %sum.next, %loop ]
  %i.next = add i32 %i, 1
  %from = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %from
  %early = mul i32 %x, %two.back
  %y = add i32 %x, %left
  %mixed = xor i32 %early, %twin
  %late = sub i32 %mixed, %one.back
  %sum.next = add i32 %sum, %late
  %to = getelementptr i32, ptr %out, i32 %i
  store i32 %late, ptr %to
  %more = icmp ne i32 %i.next, %n
  br i1 %more, label %loop, label %after
after:
  %r1 = mul i32 %sum.next, 31
  %r2 = add i32 %r1, %two.back
  %r3 = mul i32 %r2, %right
  %r4 = add i32 %r3, %x
  ret i32 %r4
skip:
  ret i32 0
}`;

/** One operation for each instruction at II 1, in the wished stages as far as the dependences allow. */
function scheduled(stages, wishes, hardware, leastTrips) {
  const module = parseModule(source(leastTrips));
  const fn = copyFunction(module.functions[0]);
  hardwareLoops.run(fn, { module, machine: resolveTarget().machine, options: { hardwareLoops: hardware } });
  const all = fn.blocks.find(({ label }) => label === 'loop').instructions;
  const phis = new Map(all.filter(({ opcode }) => opcode === 'phi').map((phi) => [phi.id, phi]));
  const isLoopEnd = ({ id, opcode }) => opcode === 'br' || /^(more|count)/.test(id);
  const body = all.filter((each) => !phis.has(each.id) && !(hardware !== 'off' && isLoopEnd(each)));
  const wishFor = (each, index) =>
    each.id === 'i.next' || isLoopEnd(each)
      ? 0
      : each.opcode === 'store'
        ? stages - 1
        : wishes[index] % stages;
  const stage = new Map(body.map((each, index) => [each.id, wishFor(each, index)]));
  for (let round = 0; round < body.length; round++)
    for (const { id, operands } of body)
      for (let value of operands) {
        let distance = 0;
        for (; phis.has(value.id) && distance < phis.size; distance++) value = phis.get(value.id).operands[1];
        if (stage.has(value.id)) stage.set(id, Math.max(stage.get(id), stage.get(value.id) - distance));
      }
  const operations = body.map(({ id }) => ({ id, instructions: [id] }));
  const schedule = { ii: 1, placements: body.map(({ id }) => ({ cycle: stage.get(id), alternative: 0 })) };
  return { module, body: { fn, header: 'loop', operations, schedule } };
}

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
