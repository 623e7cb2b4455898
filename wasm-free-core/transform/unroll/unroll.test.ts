import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Options } from '../../document/document';
import { Bench } from '../../execute/bench';
import { Program } from '../../execute/interpreter';
import { type Module, copyFunction } from '../../ir/module';
import { verifyFunction } from '../../ir/verifier';
import { analyze, compile } from '../../pipeline';
import { arbitraryBranchingLoop } from '../../testing/branching-loops';
import { CONTROL_FEATURES, LOOP_FEATURES, arbitraryLoop } from '../../testing/loops';
import { parseModule } from '../../testing/parse';
import { parseC, resultOf } from '../../testing/run-c';
import { expectSoundPipeline } from '../../testing/soundness';
import { canonicalize } from '../canonicalize';
import { ifConvert } from '../if-convert';
import { unroll } from '.';
import { requestOf } from './request';

const machine = analyze({ source: 'void f(void) {}' }).machine ?? expect.fail('no target');

function run(module: Module, options: Options) {
  const context = { module, machine, options };
  const fn = copyFunction(module.functions[0]);
  for (const pass of [canonicalize, ifConvert])
    if (!options.without?.includes(pass.name)) pass.run(fn, context);
  const outcome = unroll.run(fn, context);
  expect(verifyFunction(fn)).toEqual([]);
  return { fn, ...outcome };
}

/** Every remainder after no, one and two trips of the unrolled loop. */
const countsFor = (options: Options) => [...Array(3 * requestOf(options).factor + 1).keys()];

/** Runs the function before and after. Returns the pass's stats and how many runs counted. */
function compared(module: Module, options: Options) {
  const { fn, stats } = run(module, options);
  const bench = new Bench(module, module.functions[0], false, 1);
  const subject = { program: new Program(bench.runtime, fn) };
  let runs = 0;
  for (const n of countsFor(options))
    for (const style of ['signed', 'wide'] as const) {
      const trial = bench.run({ seed: n + 1, style, pinned: new Map([['%n', n]]) }, 5000);
      if (trial.fault) continue;
      expect(bench.compare(trial, subject, 1e5), `n = ${n}`).toBeUndefined();
      runs++;
    }
  return { stats, runs };
}

const EACH = 'for (int i = 0; i < n; i++)';
const kernel = (body: string, type = 'int') =>
  `${type} f(int n, int *restrict a, int *restrict b, int k) { ${type} s = k; ${body} return s; }`;
const textsOf = (source: string, options: Options) =>
  expectSoundPipeline({ source, options }).labels.map(({ text }) => text);

describe('unroll', () => {
  it.each([
    `${EACH} b[i] = a[i] ^ i;`,
    `${EACH} a[i + 1] = a[i] / 2;`,
    'while (n--) *b++ = *a++;',
    'int i; for (i = n; i > 0; i -= 2) b[i] = i; s = i;',
    'for (unsigned long i = 0; i != (unsigned long)n; i++) s = a[i];',
    'unsigned long i = 0; do s ^= a[i]; while (++i != (unsigned long)n + 1);',
    'unsigned char i = n; do s = s >> 1 ^ i; while (++i);',
    'for (int i = 0; i < 12; i++) b[i] = s = a[i];',
    'for (int i = 0; i < 13; i++) b[i] = s = a[i];',
    `int t = 1; ${EACH} { int u = s; s = t; t = u ^ a[i]; }`,
    `${EACH} { if (a[i] % 8 == 0) return i; b[i] = s = a[i]; }`,
    'for (s = 0; a[s] & 7; s++) b[s] = 1;',
    `for (int j = 0; j < 2; j++) { ${EACH} s ^= a[i]; ${EACH} b[i] = s; }`,
    `${EACH} if (a[i] > 0) b[i] = s; else s = a[i];`,
  ])('computes the same: %s', (body) => {
    const module = parseC(kernel(body));
    for (const options of [
      { unroll: 2 },
      { unroll: 3, rotate: false },
      { unroll: 6, without: ['if-convert'] },
    ]) {
      const { stats, runs } = compared(module, options);
      expect(stats.loopsUnrolled).toBeGreaterThan(0);
      expect(runs).toBeGreaterThan(options.unroll);
    }
  });

  it('computes the same for any loop', () => {
    const modules = fc
      .oneof(arbitraryLoop([...LOOP_FEATURES, ...CONTROL_FEATURES]), arbitraryBranchingLoop())
      .map((text) => parseModule(text));
    const copies = fc.integer({ min: 2, max: 5 });
    let unrolled = 0;
    fc.assert(
      fc.property(modules, copies, fc.boolean(), fc.boolean(), (module, factor, splits, rotate) => {
        const split = { splitAccumulators: factor, rotate };
        const isExact = splits && run(module, split).stats.floatAccumulatorsSplit === 0;
        const { stats, runs } = compared(module, isExact ? split : { unroll: factor, rotate });
        if (runs > 0) unrolled += stats.loopsUnrolled;
      }),
      { seed: 6, numRuns: 40 },
    );
    expect(unrolled).toBeGreaterThan(20);
  });

  it('shows one loop, under its own id, with its names and a hardware counter', () => {
    const source = kernel(`${EACH} b[i] = a[i] * i;`);
    const loop = expectSoundPipeline({ source, options: { unroll: 2 } });
    expect(loop).toMatchObject({ id: analyze({ source }).loops[0].id, lanes: 2, unrolled: 2, counted: true });
    expect(loop.problem.closingBranch).toBeUndefined();
    expect(loop.labels.map(({ text }) => text)).toEqual(
      expect.arrayContaining(['load a[i]', 'load a[i + 1]', 'a[i + 1] * (i + 1)', 'store b[i + 1]', 'i + 2']),
    );
  });

  it('reaches a bound that is a fraction', () => {
    const source = kernel(`${EACH} b[i] = a[i] + a[n + i];`);
    expect(expectSoundPipeline({ source }).schedule.ii).toBe(2);
    expect(expectSoundPipeline({ source, options: { unroll: 2 } }).schedule.ii).toBe(3);
  });

  it('divides a distance through memory exactly', () => {
    const { problem } = expectSoundPipeline({
      source: kernel(`${EACH} a[i + 3] = a[i];`),
      options: { unroll: 2 },
    });
    expect(problem.edges.flatMap(({ memory, distance }) => (memory ? distance : [])).sort()).toEqual([1, 2]);
  });

  it('has no remainder loop where a constant count divides', () => {
    const llvmFor = (trips: number) =>
      analyze({ source: kernel(`for (int i = 0; i < ${trips}; i++) b[i] = a[i];`), options: { unroll: 4 } })
        .llvm;
    expect(llvmFor(40)).not.toContain('.rest');
    expect(llvmFor(41)).toContain('for.body.rest:');
  });

  it('repeats a side exit', () => {
    const texts = textsOf(kernel(`${EACH} if (a[i] == k) return i;`), { unroll: 2 });
    expect(texts.filter((text) => text.startsWith('exit'))).toEqual([
      'exit if a[i] == k',
      'exit if a[i + 1] == k',
    ]);
  });

  it.each([
    ['for (int i = 0; i < 3; i++) b[i] = a[i];', 'vliw4', 'at most 3 trips'],
    [`${EACH} b[i] = a[i];`, 'cortex-m55', 'under a lane mask'],
    [`${EACH} { ${'s = s * s ^ k;'.repeat(320)} }`, 'vliw4', 'the limit is 5000'],
  ])('says why it leaves a loop alone (%#)', (body, target, reason) => {
    const options = { unroll: 8, passes: ['canonicalize', 'vectorize', 'unroll'] };
    const record = analyze({ source: kernel(body), target, options }).passes.at(-1);
    expect(record?.changed).toBe(false);
    expect(record?.remarks[0].message).toContain(reason);
  });

  it('leaves no record unless it is asked', () => {
    const { passes } = analyze({ source: kernel(`${EACH} b[i] = 0;`), options: { verify: false } });
    expect(passes.map(({ name }) => name)).not.toContain('unroll');
  });

  it('unrolls a graph, and measures its effect', () => {
    const input = {
      source: 'digraph { x -> y [latency=2]; y -> x [distance=2, latency=1] }',
      options: { unroll: 2 },
    };
    const { problem, schedule, lanes } = expectSoundPipeline(input);
    const nameOf = (op: number) => problem.ops[op].id;
    expect(
      problem.edges.map(({ from, to, distance }) => `${nameOf(from)} ${nameOf(to)} ${distance}`),
    ).toEqual(['x.0 y.0 0', 'y.0 x.0 1', 'x.1 y.1 0', 'y.1 x.1 1']);
    expect([schedule.ii, lanes]).toEqual([3, 2]);
    const compilation = compile(input);
    const { passes, loops } = compilation.analysis;
    const index = passes.findIndex(({ name }) => name === 'unroll');
    expect(compilation.passEffect(index, loops[0].id)).toMatchObject({
      with: { ii: 3, lanes: 2 },
      without: { ii: 2 },
    });
  });
});

describe('splitting accumulators', () => {
  const SPLITS = [{ splitAccumulators: 3 }, { splitAccumulators: 2, unroll: 4, rotate: false }];

  it.each([
    ['int', `${EACH} s += a[i] >> 8;`, 1],
    ['unsigned', `${EACH} s -= a[i];`, 1],
    ['unsigned', `${EACH} s *= a[i] | 1;`, 1],
    ['short', `${EACH} s += (short)a[i];`, 1],
    ['int', `int t = 0, u = -1; ${EACH} { s ^= a[i]; t |= a[i] & b[i]; u &= a[i] | b[i]; } s ^= t ^ u;`, 3],
    ['int', `${EACH} if (a[i] > s) s = a[i];`, 1],
    ['unsigned', `${EACH} s = s < a[i] ? s : a[i];`, 1],
    ['unsigned', `${EACH} if (b[i] > 0) s += a[i];`, 1],
    ['unsigned', `${EACH} { if (b[i] % 8 == 0) break; s += a[i]; if (a[i] % 8 == 0) break; }`, 1],
    ['unsigned', `unsigned t = 0; ${EACH} { t = s; s += a[i]; } s ^= t;`, 1],
    ['unsigned', `${EACH} b[i] = s += a[i];`, 0],
    ['unsigned', `${EACH} s = s * 3 + a[i];`, 0],
    ['unsigned', `${EACH} s = a[i] - s;`, 0],
    ['int', `int at = 0; ${EACH} if (a[i] > s) { s = a[i]; at = i; } s = at;`, 0],
  ])('keeps an integer exact: %s %s', (type, body, split) => {
    const module = parseC(kernel(body, type));
    const [rotated, topTested] = SPLITS.map((options) => compared(module, options));
    expect(rotated.stats).toEqual({ loopsUnrolled: 1, accumulatorsSplit: split, floatAccumulatorsSplit: 0 });
    expect(Math.min(rotated.runs, topTested.runs)).toBeGreaterThan(8);
  });

  it('lets a part overflow where the whole does not', () => {
    const module = parseC(
      `int f(int n) { int s = 0; ${EACH} s += i & 1 ? -2000000000 : 2000000000; return s; }`,
    );
    const { fn } = run(module, { splitAccumulators: 2 });
    expect(resultOf({ ...module, functions: [fn] }, 'f', 7)).toBe(2000000000);
  });

  // Small whole numbers, on which float arithmetic is exact in any order.
  it.each([
    's += x;',
    's -= x * x;',
    'if (x > 0) s += x;',
    's *= x > 0 ? 2 : -1;',
    'if (x > s) s = x;',
    's = x < s ? x : s;',
  ])('keeps a float right: %s', (statement) => {
    const module = parseC(
      `float f(int n) { float s = 1; ${EACH} { float x = i * 5 % 13 - 4; ${statement} } return s; }`,
    );
    for (const options of SPLITS) {
      const { fn, stats } = run(module, options);
      expect(stats.floatAccumulatorsSplit).toBe(1);
      for (const n of countsFor(options))
        expect(resultOf({ ...module, functions: [fn] }, 'f', n)).toBe(resultOf(module, 'f', n));
    }
  });

  it('breaks the recurrence of a float sum, and says what that costs', () => {
    const source = `float f(int n, float *a) { float s = 0; ${EACH} s += a[i]; return s; }`;
    const input = { source, options: { splitAccumulators: 2 } };
    const { schedule, lanes, verification } = expectSoundPipeline(input);
    expect([expectSoundPipeline({ source }).schedule.ii, schedule.ii, lanes]).toEqual([2, 2, 2]);
    expect(verification.reason).toContain('as unroll left it');
    expect(analyze(input).diagnostics).toMatchObject([{ severity: 'warning', code: 'floats-reordered' }]);
  });
});
