import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { savedSchedulesOf } from '../document/saved-schedules';
import { analyze } from '../pipeline';
import { formatDiagnostics } from './diagnostics-text';
import { toDot } from './dot';
import { toReport } from './report';
import { toSummary } from './summary';

const MADD = JSON.parse(
  readFileSync(new URL('../document/fixtures/v1.json', import.meta.url), 'utf8'),
).source;
const RING =
  'digraph ring { units="x:1"; a [latency=3, uses="x"]; __proto__ [uses="x@1 | x"]; a -> __proto__; __proto__ -> a [distance=2] }';

describe('the report', () => {
  test('names operations by their ids, whatever those are', () => {
    const [loop] = JSON.parse(JSON.stringify(toReport(analyze({ source: RING })))).loops;
    expect(loop).toMatchObject({
      function: 'ring',
      status: 'pipelined',
      units: { x: 1 },
      ops: [
        { id: 'a', uses: [['x']] },
        { id: '__proto__', uses: [['x@1'], ['x']] },
      ],
      edges: [
        { from: 'a', to: '__proto__', kind: 'true', latency: 3, distance: 0 },
        { from: '__proto__', to: 'a', kind: 'true', latency: 1, distance: 2 },
      ],
      sideExits: [],
      resMII: 2,
      recMII: 2,
      schedule: { ii: 2, stages: 2, optimal: true },
      verification: { status: 'passed' },
    });
    expect(Object.keys(loop.schedule.placements)).toEqual(['a', '__proto__']);
    expect(Object.keys(loop.swing.attributes)).toEqual(['a', '__proto__']);
  });

  test('names blocks that its LLVM has', () => {
    const { llvm, loops } = toReport(analyze({ source: MADD }));
    const { prologs, kernel, epilogs } = loops[0].expansion;
    const labels = [...prologs, kernel, ...epilogs.map(({ block }) => block)];
    expect(labels).toHaveLength(7);
    for (const label of labels) expect(llvm).toContain(`\n${label}:`);
  });
});

describe('a graph that is written out', () => {
  function expectToReadBack(input) {
    const { loops, machine } = analyze({ ...input, options: { verify: false } });
    const again = analyze({ source: toDot(loops[0], machine) });
    expect(again.diagnostics).toEqual([]);
    // A graph has no source, so it keeps an edge's reason but not what the compiler saw.
    const unseen = { cause: undefined, fromAddress: undefined, toAddress: undefined };
    const { problem } = loops[0];
    expect(again.loops[0].problem).toEqual({
      ...problem,
      edges: problem.edges.map((edge) => ({ ...edge, ...unseen })),
    });
    expect(again.loops[0].labels.map(({ text }) => text)).toEqual(loops[0].labels.map(({ text }) => text));
    expect(again.loops[0].schedule).toEqual(loops[0].schedule);
    expect(again.loops[0].verification.status).toBe('passed');
  }

  test.each(['vliw4', 'scalar'])('reads back to the same problem on %s', (target) => {
    expectToReadBack({ source: MADD, target });
    expectToReadBack({ source: MADD.replaceAll(' noalias', ''), target });
  });

  test('reads back whatever its nodes are called', () => {
    const name = fc.string({
      unit: fc.constantFrom('"', '\\', 'N', 'n', '}', '//', '<', 'é', 'node', '1'),
      minLength: 1,
    });
    const property = fc.property(name, (text) => {
      expectToReadBack({ source: `digraph { "${text.replace(/["\\]/g, '\\$&')}" -> other }` });
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

test('a saved schedule is shown in place of the scheduler’s', () => {
  const slower = analyze({ source: RING, options: { ii: 3 } });
  const [loop] = analyze({ source: RING, schedules: savedSchedulesOf(slower) }).loops;
  expect(loop).toMatchObject({ origin: 'saved', schedule: slower.loops[0].schedule });
});

describe('the summary', () => {
  test('tells the pace, the bounds, the table, the layout and the verdict', () => {
    const summary = toSummary(analyze({ source: RING }), RING);
    expect(summary).toContain('Function ring, loop loop (line 1, column 1)');
    expect(summary).toContain('a new iteration starts every 2 cycles (II = 2). Without overlap each takes');
    expect(summary).toContain('ResMII = 2: an iteration needs x for 2 cycles, and the machine has 1');
    expect(summary).toContain('takes 4 cycles over 2 iterations');
    expect(summary).toMatch(/ 0 +\| a +\|\n +1 +\| +\| __proto__\n/);
    expect(summary).toMatch(/Epilog 0 +stage 1/);
    expect(summary).toMatch(/Verification +passed/);
  });

  test('wraps a schedule that is too long to expand, and shows every operation', () => {
    const nodes = Array.from({ length: 40 }, (_, index) => `op${index}x`);
    const summary = toSummary(analyze({ source: `digraph { ${nodes.join(' -> ')} }`, options: { ii: 1 } }));
    for (const node of nodes) expect(summary).toContain(`| ${node}`);
    expect(summary).toContain('the limit is 32 stages');
    expect(summary.split('\n').filter((line) => line.includes('|') && line.length > 110)).toEqual([]);
  });
});

describe('a diagnostic', () => {
  const format = (source) => formatDiagnostics(analyze({ source }).diagnostics, source, 'x.dot').split('\n');

  test('has its place, its line and a caret', () => {
    expect(format('digraph {\r\n\ta [latency=two]\r\n}')).toEqual([
      'x.dot:2:13: error: latency must be a whole number, not "two"',
      ' a [latency=two]',
      '            ^~~',
      '',
    ]);
  });

  test.each([
    ['a machine file', { target: { json: '{\n "units": 3 }' } }, 'in the machine file at 2:11'],
    ['a function', { options: { function: 'g' } }, 'there is no function "g"'],
    ['a pass', { options: { without: ['none'] } }, 'there is no pass "none"'],
  ])('about %s quotes no line of the source', (_, settings, cause) => {
    const source = 'void f(int n, int *a) { for (int i = 0; i < n; i++) a[i]++; }';
    const text = formatDiagnostics(analyze({ source, ...settings }).diagnostics, source, 'x.c');
    expect(text).toContain(cause);
    expect(text).not.toContain('void f');
  });

  test('shows only the part of a long line that matters, and no terminal escape', () => {
    const [message, line, caret] = format(
      `digraph { ${' '.repeat(5000)} a [op="\x1b[2J"] ${' '.repeat(5000)} }`,
    );
    expect(line.length).toBeLessThan(200);
    expect(line.slice(caret.indexOf('^'))).toMatch(/^" \[2J"/);
    expect(message).not.toContain('\x1b');
  });
});
