import fc from 'fast-check';
import { expect, it } from 'vitest';
import { printModule } from '../../ir/printer';
import { verifyFunction } from '../../ir/verifier';
import { EVERY_C_CONSTRUCT } from '../../testing/every-c-construct';
import { parseModule } from '../../testing/parse';
import { readC } from '.';

const BARE = `int k = 0, n; float w[4], v[n];
for (i = 0; i < n; i++) { s += a[i][k] * w[i & 3]; *p++ = max(z[i].re, f(v[i])); if (p == end) return s; }`;
const RUNS = Number(process.env.C_MUTATIONS ?? 300);

it.each([
  ['a file', EVERY_C_CONSTRUCT],
  ['a bare loop', BARE],
])('answers damage to %s with a placed error, or with valid IR', (_, sample) => {
  const original = sample.match(/\s*(\w+|\S)/g);
  const edit = fc.record({
    position: fc.noBias(fc.nat(original.length - 1)),
    removed: fc.nat(2),
    inserted: fc.oneof(fc.constant(''), fc.noBias(fc.constantFrom(...original)), fc.string({ maxLength: 2 })),
  });
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
    const pieces = [...original];
    for (const { position, removed, inserted } of edits) pieces.splice(position, removed, inserted);
    const text = pieces.join('');
    const { module, diagnostics } = readC(text);
    expect(diagnostics.some(({ severity }) => severity === 'error')).toBe(module === undefined);
    for (const { span } of diagnostics)
      expect(0 <= span.start && span.start <= span.end && span.end <= text.length).toBe(true);
    if (!module) return;
    expect(module.functions.flatMap(verifyFunction), text).toEqual([]);
    expect(parseModule(printModule(module)).functions).toHaveLength(module.functions.length);
  });
  fc.assert(property, { seed: 1, numRuns: RUNS });
});

const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join('');
const returning = (expression) => `int f(int n, int *p) { return ${expression}; }`;

it.each([
  ['parentheses', returning(`${'('.repeat(9000)}n${')'.repeat(9000)}`)],
  ['unary operators', returning(`${'!'.repeat(9000)}n`)],
  ['assignments', returning(`${'n = '.repeat(9000)}1`)],
  ['conditionals', returning(`${'n ? 1 : '.repeat(9000)}1`)],
  ['indices', returning(`p${'[0]'.repeat(9000)}`)],
  ['blocks', `void f() ${'{'.repeat(9000)}`],
  ['loops', `void f() { ${'for (;;) '.repeat(9000)}; }`],
  ['declarators', `int ${'('.repeat(9000)}x`],
  ['pointers', `int ${'*'.repeat(9000)}x;`],
  ['initialisers', `int x = ${'{'.repeat(9000)}`],
  ['structs', 'struct {'.repeat(9000)],
  ['typedefs', `typedef int t0; ${times(900, (k) => `typedef t${k} t${k + 1}[1];`)}`],
  ['structs that double', `typedef int t0; ${times(90, (k) => `typedef struct { t${k} a, b; } t${k + 1};`)}`],
  ['macros that double', `${times(90, (k) => `#define m${k} m${k + 1} m${k + 1}\n`)}m0`],
  ['tokens that double', `#define J(a) a##a\n#define D(a) J(a)\n${'D('.repeat(60)}x${')'.repeat(60)}`],
  ['strings that double', `#define S(a) #a\n#define D(a) S(a)\n${'D('.repeat(60)}"x"${')'.repeat(60)}`],
  ['macro arguments', `#define F(a) a\n${'F('.repeat(900)}1${')'.repeat(900)}`],
  ['a vast array', 'int a[1 << 30][1 << 30];'],
  ['a vast initialised array', `int a[1 << 30] = { 1 }; ${returning('1')}`],
])('names the limit on %s', (_, text) => {
  expect(readC(text).diagnostics).toMatchObject([{ code: 'limit' }]);
});

it.each([
  ['nesting up to the limit', returning(`${'n + ('.repeat(200)}n${')'.repeat(200)}`)],
  ['a long sum', returning(`n${' + p[1]'.repeat(9000)}`)],
  ['a long conjunction', returning(`n${' && n'.repeat(3000)}`)],
  ['a long else-if', `void f(int n) { ${'if (n) n++; else '.repeat(1000)}; }`],
  ['many cases', `void f(int n) { switch (n) { ${times(1000, (k) => `case ${k}: `)} n++; } }`],
  [
    'calls that multiply',
    `int g0(int n) { return n; } ${times(12, (k) => `int g${k + 1}(int n) { return 0${` + g${k}(n)`.repeat(9)}; }`)}`,
  ],
])('reads %s', (_, text) => {
  expect(readC(text).diagnostics).toEqual([]);
});
