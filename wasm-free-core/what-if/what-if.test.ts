import { describe, expect, it } from 'vitest';
import { decodeLink, encodeLink } from '../document/link';
import { analyze, compile } from '../pipeline';
import { withRestrict, withoutNoAlias, withoutRestrict } from './restrict';
import { applyChange } from './what-if';

const madd = (qualifier) =>
  `void madd(int n, float k, float *${qualifier}a, float *${qualifier}b, float *${qualifier}c) { for (int i = 0; i < n; i++) c[i] = a[i] * b[i] + k; }`;
const DOT =
  'float dot(int n, float *a, float *b) { float s = 0; for (int i = 0; i < n; i++) s += a[i] * b[i]; return s; }';
const SHIFT = 'void f(int n, int k, int *a) { for (int i = 0; i < n; i++) a[i + k] = a[i] * 7; }';
const RING = 'digraph { a [latency=3]; b [latency=4]; a -> b; b -> a [distance=1]; }';
const CROWD = 'digraph { units="x:1 y:1"; node [uses="x | y"]; a; b; c; d; e; }';

function whatIfsOf(input) {
  const compilation = compile({ ...input, options: { verify: false, ...input.options } });
  return compilation.whatIfs(compilation.analysis.loops[0].id);
}
const offer = (input, kind) => whatIfsOf(input).offers.find((each) => each.kind === kind);
const told = (input) => whatIfsOf(input).offers.map(({ text, ii, lanes }) => `${text}: ${ii / lanes}`);

it.each([
  { source: madd('restrict ') },
  { source: madd('restrict '), target: 'hexagon', options: { ii: 6 } },
  { source: madd(''), options: { scheduler: 'iterative' } },
  { source: DOT, options: { unroll: 2 } },
  { source: RING, options: { scheduler: 'exact' } },
  { source: CROWD },
])('every what-if gives the II that it promised, through a link too: %#', (input) => {
  const { offers } = whatIfsOf(input);
  expect(offers.length).toBeGreaterThan(1);
  for (const { change, loop, ii, lanes } of offers) {
    const { document } = decodeLink(
      `#${encodeLink({ version: 1, view: {}, ...applyChange(input, change) })}`,
    );
    const [found] = analyze({ ...document, options: { ...document.options, verify: false } }).loops;
    expect([found.id, found.schedule.ii, found.lanes ?? 1]).toEqual([loop, ii, lanes]);
  }
});

it('offers the units that help together first, and shows that one alone does not', () => {
  const input = { source: madd('restrict ') };
  expect(told(input)).toEqual([
    'a third memory unit and a fifth issue slot: 1',
    'the loop were unrolled twice: 1.5',
    'a third memory unit: 2',
    'every load took 1 cycle, not 2: 2',
    'restrict were removed: 7',
  ]);
  expect(analyze(applyChange(input, offer(input, 'units').change)).machine.name).toBe(
    'Teaching VLIW with a third memory unit and a fifth issue slot',
  );
});

it('judges against the II that the scheduler would choose, not a forced one', () => {
  expect(whatIfsOf({ source: madd('restrict '), options: { ii: 5 } }).baseline).toBe(2);
});

it('warns that a split float sum rounds differently', () => {
  expect(offer({ source: DOT }, 'split')).toMatchObject({
    effect: 'faster',
    warning: expect.stringContaining('round'),
  });
});

it('offers loads that cannot fault where an exit holds them back', () => {
  const source = 'int f(int *a, int key) { int i = 0; while (a[i] != key) i++; return i; }';
  expect(offer({ source, target: 'hexagon' }, 'speculation').effect).toBe('faster');
});

it("edits a graph's own units and latencies", () => {
  expect(offer({ source: CROWD }, 'units').change.source).toContain('units="x:2 y:1";');
  expect(offer({ source: RING }, 'latency')).toMatchObject({
    ii: 6,
    change: { source: RING.replace('=4', '=3') },
  });
});

it('stops asking about a loop that is too large', () => {
  const nodes = Array.from({ length: 900 }, (_, index) => `n${index};`).join(' ');
  expect(whatIfsOf({ source: `digraph { units="x:9"; node [uses=x]; ${nodes} }` })).toMatchObject({
    offers: [],
    complete: false,
  });
});

describe('a dropped edge', () => {
  const after = (input) => analyze(applyChange(input, offer(input, 'edge').change));

  it('makes wrong code where the dependence was real, and verification says so', () => {
    expect(after({ source: SHIFT }).loops[0].verification.status).toBe('failed');
  });

  it('makes another graph of a graph', () => {
    expect(after({ source: RING }).loops[0]).toMatchObject({
      schedule: { ii: 1 },
      verification: { status: 'passed' },
    });
  });

  it('is refused where it carries a value, or names nothing', () => {
    const { ops, edges } = analyze({ source: DOT }).loops[0].problem;
    const droppedEdges = [
      { from: ops[edges[0].from].id, to: ops[edges[0].to].id },
      { from: 'no', to: 'such' },
    ];
    const { loops, diagnostics } = analyze({ source: DOT, options: { droppedEdges } });
    expect(loops[0].problem.edges).toEqual(edges);
    expect(diagnostics.map(({ message }) => message)).toEqual([
      expect.stringContaining('only a memory edge can go'),
      expect.stringContaining('no loop has both'),
    ]);
  });
});

describe('restrict', () => {
  it.each([
    ['int n, float *a /* * */, float **b', 'int n, float *restrict a /* * */, float **restrict b'],
    ['float a[], float b[4][4]', 'float a[restrict], float b[restrict 4][4]'],
    ['float (*a)[2 * 2], int (*g)(int *)', 'float (*restrict a)[2 * 2], int (*g)(int *)'],
  ])('is written into %s', (before, after) => {
    const source = (parameters) => `void f(); void g(int *p) { f(p); } void f(${parameters}) {}`;
    expect(withRestrict(source(before), 'f')).toBe(source(after));
    expect(withRestrict(source(after), 'f')).toBe(source(after));
    expect(withoutRestrict(source(after), 'f')).toBe(source(before));
  });

  it('gives way to the option where the parameters cannot say it', () => {
    const source =
      'typedef float *P; void f(int n, P a, P b) { for (int i = 0; i < n; i++) a[i] = b[i] * 3; }';
    expect(offer({ source }, 'restrict').change).toEqual({ options: { assumeNoAlias: true } });
  });

  it('is taken from one function of a module', () => {
    const define = (name, attribute) => `define void @${name}(ptr${attribute} %a) {\n}\n`;
    expect(withoutNoAlias(define('f', ' noalias') + define('g', ' noalias'), 'g')).toBe(
      define('f', ' noalias') + define('g', ''),
    );
  });
});
