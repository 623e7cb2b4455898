import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkEquivalence } from '../../execute/equivalence';
import { copyFunction } from '../../ir/module';
import { verifyFunction } from '../../ir/verifier';
import { compile } from '../../pipeline';
import { resolveTarget } from '../../target/resolve-target';
import { parseModule } from '../../testing/parse';
import { hardwareLoops } from '../../transform/hardware-loops';
import { windowsOfRun } from '../run-plan';
import { passesOfRun } from './counters';
import { predicateKernel } from './kernel';

const PHIS = 4;
const pick = fc.nat(99);
const LOOPS = fc.record({
  steps: fc.array(fc.tuple(fc.constantFrom('add', 'mul', 'xor', 'udiv'), pick, pick), { maxLength: 5 }),
  carried: fc.array(pick, { minLength: PHIS, maxLength: PHIS }),
  outputs: fc.tuple(pick, pick, pick),
  wishes: fc.array(pick, { minLength: 20, maxLength: 20 }),
  counter: fc.constantFrom('implicit', 'register'),
});

/** Any value may be carried, stored or returned, so there are phis of phis, twins and rings. */
function sourceOf({ steps, carried, outputs }) {
  const values = [...carried.map((_, index) => `%c${index}`), '%x', '%n'];
  const any = (choice) => values[choice % values.length];
  const lines = steps.flatMap(([opcode, left, right], index) => {
    const code = [
      `%odd${index} = or i32 ${any(right)}, 1`,
      `%v${index} = ${opcode} i32 ${any(left)}, %odd${index}`,
    ];
    values.push(`%v${index}`);
    return code;
  });
  return `define i32 @f(i32 %n, ptr noalias %in, ptr noalias %out) {
entry:
  %enough = icmp sge i32 %n, 1
  br i1 %enough, label %before, label %skip
before:
  br label %loop
loop:
  %i = phi i32 [ 0, %before ], [ %i.next, %loop ]
  ${carried.map((next, index) => `%c${index} = phi i32 [ ${7 + index}, %before ], [ ${any(next)}, %loop ]`).join('\n')}
  %i.next = add nsw i32 %i, 1
  %from = getelementptr inbounds i32, ptr %in, i32 %i
  %x = load i32, ptr %from
  ${lines.join('\n')}
  %to = getelementptr inbounds i32, ptr %out, i32 %i
  store i32 ${any(outputs[0])}, ptr %to
  %more = icmp ne i32 %i.next, %n
  br i1 %more, label %loop, label %after
after:
  %scaled = mul i32 ${any(outputs[1])}, 31
  %result = add i32 %scaled, ${any(outputs[2])}
  ret i32 %result
skip:
  ret i32 0
}`;
}

/** At II 1, each instruction in its wished stage or as soon after as its operands allow. */
function scheduled(loop, stages) {
  const module = parseModule(sourceOf(loop));
  const fn = copyFunction(module.functions[0]);
  hardwareLoops.run(fn, {
    module,
    machine: resolveTarget().machine,
    options: { hardwareLoops: loop.counter },
  });
  const { instructions } = fn.blocks.find(({ label }) => label === 'loop');
  const nextOf = new Map(
    instructions.flatMap(({ id, sources, operands }) => (sources ? [[id, operands[1]]] : [])),
  );
  const body = instructions.filter(({ id, opcode }) => !/phi|br/.test(opcode) && !/^(more|count)/.test(id));
  const stage = new Map(
    body.map(({ id, opcode }, index) => [id, opcode === 'store' ? stages - 1 : loop.wishes[index] % stages]),
  );
  const earliest = (value, distance = 0) =>
    nextOf.has(value.id) && distance < stages
      ? earliest(nextOf.get(value.id), distance + 1)
      : (stage.get(value.id) ?? 0) - distance;
  for (let round = 0; round < body.length; round++)
    for (const { id, operands } of body)
      stage.set(id, Math.max(stage.get(id), ...operands.map((each) => earliest(each))));
  const operations = body.map(({ id }) => ({ id, instructions: [id] }));
  const placements = body.map(({ id }) => ({ cycle: stage.get(id), alternative: 0 }));
  return { module, body: { fn, header: 'loop', operations, schedule: { ii: 1, placements } } };
}

describe.each([1, 2, 3, 6])('with %i stages', (stages) => {
  it('gives the results of the original in n + S - 1 passes', () => {
    const property = fc.property(LOOPS, (loop) => {
      const { module, body } = scheduled(loop, stages);
      const { fn, expansion } = predicateKernel(body);
      expect(verifyFunction(fn)).toEqual([]);
      const [trips, passes] = checkEquivalence({
        module,
        original: module.functions[0],
        transformed: fn,
        // Told of no drain, the second watcher counts every pass.
        loops: [expansion, { prologs: [], kernel: expansion.kernel }],
        assumeNoAlias: false,
      });
      expect(trips).toMatchObject({ status: 'passed' });
      expect(trips.trips.slice(0, stages + 2)).toEqual([...Array(stages + 2).keys()]);
      expect(passes.trips).toEqual(trips.trips.map((n) => n && n + stages - 1));
    });
    fc.assert(property, { seed: stages, numRuns: 20 });
  });

  it.each([1, 2, 9])('switches on the stages of the run plan for n = %i', (trips) => {
    const windows = windowsOfRun({ style: 'kernel-only', ii: 1, stages, unroll: 1, plainCycles: 1 }, trips);
    const passes = passesOfRun(stages, trips);
    expect(passes.map(({ predicates }) => predicates.flatMap((on, stage) => (on ? stage : [])))).toEqual(
      windows.map(({ work }) => work.map(({ stage }) => stage)),
    );
    expect(passes.at(-1)).toMatchObject({ lc: 0, ec: 1 });
  });
});

const loopOf = (source, target = 'itanium2', options = {}) =>
  compile({ source, target, options: { expander: 'kernel-only', ...options } }).analysis.loops[0];
const inC = (statement) =>
  `void f(int n, const int *restrict a, int *restrict b) { for (int i = 0; i < n; i++) { ${statement} } }`;

it.each([
  ['a division by what is loaded', inC('b[i] = 1000 / a[i];'), 'itanium2'],
  ['a store under a condition', inC('if (a[i] > 0) b[i] = a[i] * a[i];'), 'vliw4'],
  [
    'a graph',
    'digraph { a [op=load]; m [op=fmul]; s [op=fadd]; a -> m -> s; s -> m [distance=3]; }',
    'hexagon',
  ],
])('serves %s', (_, source, target) => {
  expect(loopOf(source, target)).toMatchObject({
    status: 'pipelined',
    expansion: { style: 'kernel-only', prologs: [], epilogs: [] },
    verification: { status: 'passed' },
  });
});

it.each([
  ['has no rotating registers', inC('b[i] = a[i];'), 'hexagon', {}],
  ['it has a side exit', inC('if (a[i] == 0) break; b[i] = a[i];'), 'itanium2', {}],
  ['it has no hardware count', inC('b[i] = a[i];'), 'itanium2', { hardwareLoops: 'off' }],
])('refuses, saying "%s"', (reason, source, target, options) => {
  expect(loopOf(source, target, options).expansion).toMatchObject({
    style: 'peel',
    refused: { style: 'kernel-only', reason: expect.stringContaining(reason) },
  });
});

it('is verified where one trip takes many passes through a kernel of many registers', () => {
  const chain = Array.from({ length: 24 }, (_, k) => `n${k}`);
  const source = `digraph g { units="u:1"; node [latency=1, uses=""]; ${chain.join(' -> ')}; ${chain.map((id) => `${id} -> last;`).join(' ')} }`;
  const [loop] = compile({ source, options: { expander: 'kernel-only' } }).analysis.loops;
  expect([loop.expansion.style, loop.stages, loop.verification.status]).toEqual([
    'kernel-only',
    25,
    'passed',
  ]);
});
