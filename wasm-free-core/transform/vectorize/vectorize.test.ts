import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hintsOf } from '../../analysis/loop-hints';
import { findLoops } from '../../analysis/loops';
import type { Options } from '../../document/document';
import { Bench } from '../../execute/bench';
import { Program } from '../../execute/interpreter';
import { buildCfg } from '../../ir/cfg';
import { instructionsOf } from '../../ir/edit';
import { intrinsicOf } from '../../ir/intrinsics';
import { type Module, copyFunction } from '../../ir/module';
import { verifyFunction } from '../../ir/verifier';
import { analyze } from '../../pipeline';
import { parseModule } from '../../testing/parse';
import { parseC } from '../../testing/run-c';
import { expectSoundPipeline } from '../../testing/soundness';
import { vectorLoops } from '../../testing/vector-loops';
import { canonicalize } from '../canonicalize';
import { ifConvert } from '../if-convert';
import { vectorize } from '.';

const machineNamed = (target: string) =>
  analyze({ source: 'void f(void) {}', target }).machine ?? expect.fail(`no ${target}`);
const HELIUM = machineNamed('cortex-m55');

function run(module: Module, options: Options = {}, machine = HELIUM) {
  const context = { module, machine, options };
  const fn = copyFunction(module.functions[0]);
  for (const pass of [canonicalize, ifConvert]) pass.run(fn, context);
  const outcome = vectorize.run(fn, context);
  return { fn, outcome, lanes: outcome.widened?.[0]?.lanes };
}

/** Runs the function before and after for each of these n. Returns its lanes and how many runs counted. */
function compared(module: Module, counts = (lanes: number) => [...Array(lanes + 2).keys(), 2 * lanes + 1]) {
  const { fn, lanes, outcome } = run(module);
  expect(verifyFunction(fn)).toEqual([]);
  const bench = new Bench(module, module.functions[0], false, 1);
  const subject = { program: new Program(bench.runtime, fn) };
  let runs = 0;
  for (const n of lanes ? counts(lanes) : []) {
    const trial = bench.run(
      { seed: n + 1, style: n % 2 ? 'wide' : 'extreme', pinned: new Map([['%n', n]]) },
      1e6,
    );
    if (trial.fault) continue;
    expect(bench.compare(trial, subject, 1e6), `n = ${n}`).toBeUndefined();
    runs++;
  }
  return { lanes, runs, remark: outcome.remarks[0].message };
}

const EACH = 'for (int i = 0; i < n; i++)';
const kernel = (type: string, body: string) =>
  `int f(int n, ${type} *restrict a, ${type} *restrict b, ${type} k) { int s = 0; ${body} return s; }`;

describe('vectorize', () => {
  it.each([
    ['int', `${EACH} b[i] = a[i - 1] ^ k;`, 4],
    ['int', 'for (int i = 3; i <= n; i++) b[i] = i * 5;', 4],
    ['int', 'for (unsigned i = 0; i < (unsigned)n; i++) b[i] = a[i];', 4],
    ['int', 'for (unsigned i = k & 3; i < (unsigned)n; i++) b[i] = a[i];', 4],
    ['short', 'unsigned left = n; while (left--) *b++ = *a++ >> 2;', 8],
    ['int', 'int i = 0; do { a[i] = i + 1; i++; } while (i < n); s = i;', 4],
    ['int', `for (int j = 0; j < 2; j++) ${EACH} *b++ = a[i] ^ j;`, 4],
    ['int', `${EACH} if (i > 0 && a[i - 1] > 3) b[i] = a[i];`, 4],
    ['int', `${EACH} a[i] = a[i + 1];`, 4],
    ['char', `${EACH} a[i + 4] = a[i] + 1;`, 4],
    ['char', `${EACH} a[i + 16] = a[i] + 1;`, 16],
    ['float', `${EACH} b[i] = a[i] > 0 ? k * a[i] + b[i] : 0;`, 4],
    ['unsigned char', `${EACH} b[i] = a[i] * k + 1;`, 16],
    ['unsigned char', `${EACH} b[i] = (a[i] + b[i] + 1) >> 1;`, 8],
    ['short', `${EACH} b[i] = (a[i] * k) >> 15;`, 4],
    ['short', `${EACH} s += a[i] * b[i];`, 8],
    ['unsigned char', `${EACH} if (a[i] > 100) s++; else s -= a[i];`, 16],
    ['unsigned char', `s = 999; ${EACH} s = a[i] < s ? a[i] : s;`, 16],
    ['short', `short m = k; ${EACH} if (a[i] > m) m = a[i]; s = m;`, 8],
    ['int', `s = k; ${EACH} s &= a[i] | b[i];`, 4],
    ['char', `\n#pragma clang loop vectorize_width(8)\n${EACH} b[i] = a[i];`, 8],
  ])('widens %s: %s', (type, body, lanes) => {
    const result = compared(parseC(kernel(type, body)));
    expect(result.lanes, result.remark).toBe(lanes);
    expect(result.runs).toBeGreaterThan(2);
  });

  it.each([
    ['int', `${EACH} a[i + 3] = a[i];`, /3 iterations later/, 'a[i]'],
    ['int', `${EACH} a[i + k] = a[i];`, /ivdep/, 'a[i + k]'],
    ['int', `${EACH} b[i] = a[2 * i];`, /moves by 2 elements/, 'a[2 * i]'],
    ['int', `${EACH} b[i] = a[n - i];`, /backwards/, 'a[n - i]'],
    ['int', `${EACH} b[i] = a[b[i]];`, /fixed step/, 'a[b[i]]'],
    ['int', `${EACH} { s += a[i]; b[i] = s; }`, /recurrence/, 'b[i]'],
    ['int', `${EACH} s = s * 3 + a[i];`, /recurrence/, 'a[i]'],
    ['int', `${EACH} { if (!a[i]) break; b[i] = 1; }`, /leave in the middle/, 'a[i]'],
    ['int', `${EACH} b[i] = a[i] / k;`, /cannot divide/, 'a[i] / k'],
    ['double', `${EACH} b[i] = a[i];`, /more than 32 bits/, 'b[i]'],
    ['int', `${EACH} b[i] = s = a[i];`, /used after the loop/, 'a[i]'],
    ['float', `${EACH} k += a[i] * b[i]; *b = k;`, /floating-point sum/, 'a[i]'],
    ['volatile int', `${EACH} b[i] = 0;`, /volatile/, 'b[i]'],
    ['int', `\n#pragma clang loop vectorize(disable)\n${EACH} b[i] = 0;`, /pragma/, ''],
  ])('refuses %s: %s', (type, body, reason, culprit) => {
    const source = kernel(type, body);
    const { changed, remarks } = run(parseC(source)).outcome;
    expect(changed).toBe(false);
    expect(remarks[0].message).toMatch(reason);
    expect(source.slice(remarks[0].span?.start, remarks[0].span?.end)).toContain(culprit);
  });

  it('takes the word of the user that arrays do not overlap', () => {
    const copy = (pragma = '') =>
      parseC(`void f(int n, int *a, int *b) {\n${pragma}\n${EACH} b[i] = a[i]; }`);
    expect(run(copy()).outcome.remarks[0].message).toMatch(/restrict/);
    expect(run(copy(), { assumeNoAlias: true }).lanes).toBe(4);
    expect(run(copy('#pragma ivdep')).lanes).toBe(4);
  });

  it('leaves alone a machine without vectors, and a loop that has them', () => {
    const module = parseC(kernel('int', `${EACH} b[i] = a[i];`));
    expect(run(module, {}, machineNamed('vliw4')).outcome).toMatchObject({ changed: false, remarks: [{}] });
    const again = run({ ...module, functions: [run(module).fn] });
    expect(again.outcome.remarks[0].message).toMatch(/already works on vectors/);
  });

  it('turns promises about trips into promises about vector iterations', () => {
    const module = parseC(kernel('int', `\n#pragma MUST_ITERATE(9, 41)\n${EACH} b[i] = a[i];`));
    const [loop] = findLoops(buildCfg(run(module).fn));
    expect(hintsOf(module, loop)).toMatchObject({ leastTrips: 3, mostTrips: 11, vectorized: false });
  });

  it('promises nothing about an index that may wrap, and refuses a count that may', () => {
    const flagsOfStep = (type: string) =>
      instructionsOf(
        run(parseC(`void f(${type} n, char *a) { for (${type} i = 0; i < n; i++) a[i] = 0; }`)).fn,
      ).find(({ id }) => id === 'index.next')?.flags;
    expect([flagsOfStep('int'), flagsOfStep('unsigned')]).toEqual([['nuw'], []]);
    expect(
      run(parseC('void f(unsigned n, char *a) { do *a++ = 0; while (--n); }')).outcome.remarks[0].message,
    ).toMatch(/32 bits/);
  });

  it('widens intrinsics, and a float sum that may be reordered', () => {
    const module = parseModule(`define float @f(i32 %n, ptr noalias %a, ptr noalias %b) {
      entry:
        %any = icmp sgt i32 %n, 0
        br i1 %any, label %loop, label %end
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %s = phi float [ 0.0, %entry ], [ %sum, %loop ]
        %p = getelementptr inbounds float, ptr %a, i32 %i
        %q = getelementptr inbounds i16, ptr %b, i32 %i
        %x = load float, ptr %p
        %r = call float @llvm.nearbyint.f32(float %x)
        %sum = fadd reassoc float %s, %r
        %y = load i16, ptr %q
        %abs = call i16 @llvm.abs.i16(i16 %y, i1 false)
        %sat = call i16 @llvm.sadd.sat.i16(i16 %abs, i16 %y)
        store i16 %sat, ptr %q
        %next = add nsw i32 %i, 1
        %more = icmp slt i32 %next, %n
        br i1 %more, label %loop, label %end
      end:
        %result = phi float [ 0.0, %entry ], [ %sum, %loop ]
        ret float %result
      }`);
    expect(compared(module)).toMatchObject({ lanes: 4, runs: 7 });
    expect(instructionsOf(run(module).fn).map(intrinsicOf)).toContain('vector.reduce.fadd');
  });

  it('leads a C loop to tail predication, under the names of the source', () => {
    const input = { source: kernel('short', `${EACH} s += a[i] * b[i];`), target: 'cortex-m55' };
    expect(expectSoundPipeline(input).lanes).toBe(8);
    expect(analyze(input).llvm).toContain('vctp16');
    const trace = run(parseC(input.source)).outcome.trace?.();
    const [first] = (trace?.pass === 'vectorize' && trace.loops[0].widening?.operations) || [];
    expect(first).toMatchObject({ scalar: 'load a[i]', vector: 'load a[i:8]' });
    expect(first.lanes[7]).toBe('a[i + 7]');
  });

  it('keeps the results of generated loops, for every remainder', () => {
    const widths = new Set<number | undefined>();
    fc.assert(
      fc.property(vectorLoops, (source) => {
        const { lanes, runs } = compared(parseC(source));
        if (runs > 0) widths.add(lanes);
      }),
      { seed: 5, numRuns: 150 },
    );
    expect(widths).toEqual(new Set([4, 8, 16]));
  }, 60_000);
});
