import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { verifyFunction } from '../../ir/verifier';
import { analyze, compile } from '../../pipeline';
import { parseModule } from '../../testing/parse';
import { parseC, resultOf } from '../../testing/run-c';
import { expectSoundPipeline } from '../../testing/soundness';

const PASSES = ['canonicalize', 'hardware-loops'];

function run(source, target, options = {}) {
  const compilation = compile({ source, target, options: { passes: PASSES, ...options } });
  const { passes, llvm } = compilation.analysis;
  const index = passes.findIndex(({ name }) => name === 'hardware-loops');
  const { loops } = compilation.passTrace(index);
  return { llvm, loops, outcome: loops[0].outcome, pass: passes[index] };
}

const failed = (checks) =>
  checks.filter(({ verdict }) => verdict === 'fails').map(({ condition }) => condition);

const loopOver = (body, type = 'int', test = 'i < n') => `
int other(int);
int f(int *restrict a, const int *restrict b, long *restrict c, ${type} n) {
  for (${type} i = 0; ${test}; i++) { ${body} }
  return 0;
}`;

const COPY = loopOver('a[i] = 3 * b[i];');
const EARLY_EXIT = loopOver('if (b[i] == 7) return i; a[i] = 3 * b[i];');

describe('the latch rule', () => {
  it('lets an implicit counter into an unrotated loop, and keeps a register out', () => {
    const unrotated = (hardwareLoops) => run(COPY, 'vliw4', { rotate: false, hardwareLoops });
    expect(unrotated('implicit').outcome).toMatchObject({ kind: 'converted', block: 'for.cond' });
    expect(unrotated('implicit').loops[0].exits).toMatchObject([{ test: 'i < n', runs: 'max(n + 1, 1)' }]);
    expect(failed(unrotated('register').loops[0].exits[0].checks)).toEqual(['latch']);
  });

  it('leaves a phi that the verifier rejects when it is ignored', () => {
    const mistakes = ['ignore-latch-rule'];
    const { check } = run(COPY, 'cortex-m55', { rotate: false, mistakes }).pass;
    expect(check).toMatchObject({ failed: 'verifier', message: expect.stringContaining('%count') });
    expect(run(COPY, 'cortex-m55', { mistakes }).pass.check.failed).toBeUndefined();
  });
});

describe('the exiting block', () => {
  it('must run in every iteration', () => {
    const source = loopOver('if (b[i]) { a[i] = 1; if (i == n) break; }', 'int', '');
    expect(failed(run(source, 'vliw4', { rotate: false }).loops[0].exits[0].checks)).toContain(
      'every-iteration',
    );
  });

  it('must not be in an inner loop', () => {
    const source = loopOver(
      'for (int j = 0; ; j++) { if (i == n) return 1; if (b[j]) break; a[j] = i; }',
      'int',
      '',
    );
    const outer = run(source, 'vliw4', { rotate: false }).loops.at(-1);
    expect(failed(outer.exits[0].checks)).toEqual(['own-loop']);
  });

  it('must have something to count', () => {
    const source = loopOver('a[i] = other(i);', 'int', 'i < 1');
    expect(failed(run(source, 'vliw4', { hardwareLoops: 'register' }).loops[0].exits[0].checks)).toEqual([
      'counts',
    ]);
  });

  it('must have a count that fits, whatever its type', () => {
    expect(failed(run(loopOver('a[i] = 1;', 'long'), 'hexagon').loops[0].exits[0].checks)).toEqual(['fits']);
    expect(run(loopOver('a[i] = 1;', 'long', 'i < (int)n'), 'cortex-m55').outcome.kind).toBe('converted');
  });
});

describe('the target’s own conditions', () => {
  it.each([
    ['an exit on data', EARLY_EXIT, 'single-count'],
    ['a long count', loopOver('a[i] = 1;', 'long'), 'narrow-count'],
    ['a 64-bit division', loopOver('c[i] /= b[i];'), 'no-library-call'],
    ['a call', loopOver('a[i] = other(i);'), 'no-library-call'],
  ])('refuse %s', (_, source, condition) => {
    expect(failed(run(source, 'cortex-m55').loops[0].targetChecks)).toEqual([condition]);
  });

  it('allow a 32-bit division', () => {
    expect(run(loopOver('a[i] /= b[i];'), 'cortex-m55').outcome.kind).toBe('converted');
  });

  it('are set aside by a forced counter', () => {
    expect(run(EARLY_EXIT, 'cortex-m55', { hardwareLoops: 'register' }).outcome.kind).toBe('converted');
  });
});

describe('a nest', () => {
  const nest = (inner) => loopOver(`for (int j = 0; ${inner}; j++) a[j] += i;`);
  const kinds = (source) => run(source, 'vliw4').loops.map(({ outcome }) => outcome.kind);

  it('gives its one counter to the innermost loop that can use it', () => {
    expect(kinds(nest('j < n'))).toEqual(['converted', 'refused']);
    expect(kinds(nest('b[j]'))).toEqual(['refused', 'converted']);
  });

  it('gets no second counter beside one that it came with', () => {
    const { llvm } = run(nest('j < n'), 'vliw4');
    expect(run(llvm, 'vliw4', { passes: ['hardware-loops'] }).pass.changed).toBe(false);
  });
});

describe('the entry test', () => {
  const guarded = loopOver('a[i] = 3 * b[i];', 'unsigned', 'i != n');

  it('takes the place of a guard that compares the count with 0, and of no other', () => {
    expect(run(guarded, 'cortex-m55').llvm).toContain('llvm.test.start.loop.iterations');
    expect(run(COPY, 'cortex-m55').outcome.entryTest).toBe(false);
  });

  it('can be scheduled, and read again', () => {
    const options = { without: ['vectorize'] };
    for (const source of [guarded, run(guarded, 'cortex-m55').llvm])
      expect(expectSoundPipeline({ source, target: 'cortex-m55', options }).sideExits).toEqual([]);
  });
});

describe('peeling', () => {
  it.each(['implicit', 'register'])(
    'keeps a counter that is %s, with the count of the kernel',
    (hardwareLoops) => {
      for (const source of [COPY, EARLY_EXIT]) {
        const input = { source, target: 'vliw4', options: { hardwareLoops } };
        const { stages } = expectSoundPipeline(input);
        const { llvm } = analyze(input);
        expect(stages).toBeGreaterThan(1);
        expect(llvm).toMatch(
          new RegExp(
            `%kernel.passes = sub i32 \\S+, ${stages - 1}\\n.*loop.iterations.i32\\(i32 %kernel.passes`,
          ),
        );
        expect(llvm.match(/call .*loop\.decrement/g)).toHaveLength(1);
      }
    },
  );

  it.each(['implicit', 'register'])(
    'is right for an unrotated loop and a counter that is %s',
    (hardwareLoops) => {
      for (const source of [COPY, EARLY_EXIT])
        expect(
          expectSoundPipeline({ source, target: 'vliw4', options: { hardwareLoops, rotate: false } }).status,
        ).toBe('pipelined');
    },
  );
});

describe('any nest', () => {
  const level = fc.record({
    type: fc.constantFrom('int', 'unsigned', 'unsigned char', 'long'),
    control: fc.constantFrom(
      'I = 0; I < n; I++',
      'I = 0; I != n; I++',
      'I = n; I > 0; I--',
      'I = 2; I <= n; I += 3',
      'I = 0; I * I < n; I++',
      'I = 1; I < 4; I++',
    ),
    extra: fc.constantFrom(
      '',
      'if (sum % 11 == 3) break;',
      'if (I == 5) break;',
      'if (sum % 29 == 1) return sum;',
      'if (sum & 1) continue;',
    ),
  });
  const text = (levels) =>
    levels.reduce(
      (inner, { type, control, extra }, depth) =>
        `for (${type} ${control}) { sum = sum * 3 + I; ${extra} ${inner} sum ^= 5; }`.replaceAll(
          'I',
          `i${depth}`,
        ),
      '',
    );

  it('computes what it did before', () => {
    let converted = 0;
    const counter = fc.constantFrom('auto', 'implicit', 'register');
    fc.assert(
      fc.property(
        fc.array(level, { minLength: 1, maxLength: 3 }),
        counter,
        fc.boolean(),
        (levels, hardwareLoops, rotate) => {
          const source = `unsigned f(int n) { unsigned sum = 1; ${text(levels)} return sum; }`;
          const { llvm, pass } = run(source, 'cortex-m55', { hardwareLoops, rotate });
          const [before, after] = [parseC(source), parseModule(llvm)];
          expect(after.functions.flatMap(verifyFunction)).toEqual([]);
          expect(pass.stats.loopsConverted).toBeLessThanOrEqual(1);
          converted += pass.stats.loopsConverted;
          for (const n of [0, 1, 2, 3, 7]) expect(resultOf(after, 'f', n)).toEqual(resultOf(before, 'f', n));
        },
      ),
      { seed: 5, numRuns: 80 },
    );
    expect(converted).toBeGreaterThan(25);
  });
});
