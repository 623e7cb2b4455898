import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { IR_PASSES, analyze, compile, decodeLink, savedSchedulesOf } from '..';

const SCALE = `void scale(int n, int *restrict a, const int *restrict b) {
  for (int i = 0; i < n; i++) {
    int x = b[i] * 3;
    if (x > 4) a[i] = x;
  }
}`;
const ADD =
  'void add(int n, int *restrict a, const int *restrict b) { for (int i = 0; i < n; i++) a[i] += b[i]; }';

const passNamed = (analysis, name) => analysis.passes.find((pass) => pass.name === name);

describe.each(['vliw4', 'cortex-m55'])('on %s', (target) => {
  it.each(IR_PASSES.map(({ name }) => name))('a loop is still right with %s switched off', (name) => {
    const asked = name === 'unroll' ? { unroll: 2 } : {};
    const analysis = analyze({ source: ADD, target, options: { ...asked, without: [name] } });
    expect(passNamed(analysis, name)).toMatchObject({ off: true, changed: false });
    expect(analysis.loops).toMatchObject([{ verification: { status: 'passed' } }]);
  });
});

it('declines a branchy loop without if-convert, and says so in the effect of that pass', () => {
  const { analysis, passEffect } = compile({ source: SCALE });
  const index = analysis.passes.indexOf(passNamed(analysis, 'if-convert'));
  expect(passEffect(index, analysis.loops[0].id)).toMatchObject({
    with: { ii: analysis.loops[0].schedule.ii },
    without: { declined: expect.any(String) },
  });
});

it('measures the same effect whether the pass is on or off', () => {
  const effects = [[], ['hardware-loops']].map((without) => {
    const { analysis, passEffect } = compile({ source: ADD, options: { without, verify: false } });
    return passEffect(analysis.passes.indexOf(passNamed(analysis, 'hardware-loops')), analysis.loops[0].id);
  });
  expect(effects[0]).toEqual(effects[1]);
  // The step, the compare and the branch.
  expect(effects[0].without.operations - effects[0].with.operations).toBe(3);
});

it('refuses to switch off a pass that does not exist', () => {
  expect(analyze({ source: ADD, options: { without: ['inline'] } }).diagnostics).toMatchObject([
    { code: 'unknown-pass' },
  ]);
});

it('asks a forced II of the vector loop, rather than fall back on a scalar one that fits', () => {
  const input = { source: ADD, target: 'cortex-m55' };
  const [scalar] = analyze({ ...input, options: { without: ['vectorize'], verify: false } }).loops;
  const [forced] = analyze({ ...input, options: { ii: scalar.schedule.ii } }).loops;
  expect(forced.status).toBe('declined');
});

const links = readFileSync(new URL('../document/fixtures/v1.scheduled-links.txt', import.meta.url), 'utf8');

it.each(
  links
    .trim()
    .split('\n')
    .map((link, index) => [index, link]),
)('link %i, from before forwarding and vectors, shows the schedule that it was saved with', (_, link) => {
  const { document } = decodeLink(link);
  expect(savedSchedulesOf(analyze({ ...document, options: { verify: false } }))).toEqual(document.schedules);
});

it('verifies a nest whose long outer loop has taken the hardware counter', () => {
  const source = `void scan(const int *a, int *restrict out, long n) {
    for (int pass = 0; pass < 100000000; pass++)
      for (long i = 0; i < n; i++) out[i] += a[i] * pass;
  }`;
  const analysis = analyze({ source, target: 'hexagon' });
  expect(passNamed(analysis, 'hardware-loops').stats.loopsConverted).toBe(1);
  expect(analysis.loops).toMatchObject([{ verification: { status: 'passed' } }]);
});

it('undoes forwarding that only loads a value twice', () => {
  const source = `void f(int n, const int *restrict a, int *restrict b, int *restrict c) {
    for (int i = 0; i < n; i++) { if (a[i] == 7) b[i] = 1; c[i] = a[i] * a[i] * a[i] * a[i]; } }`;
  const { passes } = analyze({ source, options: { passes: ['canonicalize', 'forward-op-tree'] } });
  expect(passNamed({ passes }, 'forward-op-tree').stats.loadsForwarded).toBe(1);
  expect(passNamed(analyze({ source }), 'forward-op-tree')).toMatchObject({
    changed: false,
    remarks: [{ message: expect.stringContaining('undone') }],
  });
});

it('counts a byte counter up to a constant', () => {
  const source = 'void f(int *a) { for (unsigned char i = 0; i < 200; i++) a[i] += 1; }';
  expect(analyze({ source }).loops).toMatchObject([{ knownTrips: 200, verification: { status: 'passed' } }]);
});

it('falls back from a forced II only when asked to, and keeps the reason', () => {
  const input = { source: 'digraph { a [latency=3]; a -> a [distance=1] }' };
  expect(analyze({ ...input, options: { ii: 2 } }).loops).toMatchObject([{ status: 'declined' }]);
  expect(analyze({ ...input, options: { ii: 2, iiMayFail: true } }).loops).toMatchObject([
    {
      schedule: { ii: 3 },
      forcedIi: undefined,
      refused: { ii: 2, reason: expect.stringContaining('RecMII 3') },
    },
  ]);
});
