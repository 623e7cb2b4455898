import { describe, expect, it } from 'vitest';
import { readC } from '.';

const inFunction = (body) => `int g(int *); void f(int *a, char *p, char *d, int n, int i) {\n${body}\n}`;
const warningsOf = (text) => readC(text).diagnostics.filter(({ severity }) => severity === 'warning');

describe('a slip', () => {
  // The place of the warning is between « and ».
  it.each([
    ['for (i = 0; i < n; i++)«;» a[i] = b[i] * 2;', 'empty-loop-body'],
    [inFunction('for (int k = 0; k < n; k++)«;»\n  a[k] = 0;'), 'empty-loop-body'],
    [inFunction('while (n--)«;»\n{ a[n] = 0; }'), 'empty-loop-body'],
    [inFunction('while (n--)\n\tfor (i = 0; i < n; i++)«;»\n\t\ta[i]++;'), 'empty-loop-body'],
    [inFunction('while (n--) if («a[n] = 0») break;'), 'assignment-as-condition'],
    [inFunction('if (n) i++; else if («p = NULL») i--;'), 'assignment-as-condition'],
    [inFunction('do i++; while («n = -1»);'), 'assignment-as-condition'],
    [inFunction('int s; while (n--) { «s» += a[n]; s++; } *a = s;'), 'uninitialised'],
    [inFunction('int s; while (n--) «s» = s * 2 + a[n]; *a = s;'), 'uninitialised'],
    [inFunction('for (int k; k < n; «k»++) a[k] = 0;'), 'uninitialised'],
    [inFunction('int «s» = 0; while (n--) s += a[n];'), 'unused-result'],
    [inFunction('int «s»; s = 0; while (n--) s = s + a[n];'), 'unused-result'],
    ['int «f»(int *a, int n) { while (n--) a[n]++; }', 'missing-return'],
    ['void *«f»(int *a, int n) { while (n--) a[n]++; }', 'missing-return'],
  ])('%s', (marked, code) => {
    const span = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
    expect(warningsOf(marked.replace(/[«»]/g, ''))).toMatchObject([{ code, span }]);
  });
});

describe('what is no slip', () => {
  it.each([
    inFunction('while (*d++ = *p++); *d = 0;'),
    inFunction('for (i = 0; p[i]; i++);\n*a = i;'),
    inFunction('for (i = 0; p[i]; i++)\n  ;\n  *a = i;'),
    inFunction('for (i = 0; p[i]; i++) {} *a = i;'),
    inFunction('while ((i = *p++)) if ((n = 0)) break;'),
    inFunction('int s, t; s = 0; g(&t); while (n--) s += t++; *a = s;'),
    inFunction('static int s; while (n--) s += a[n];'),
    inFunction('{ int n; } n++; *a = n;'),
    inFunction('int *q; q = a + sizeof *q; *q = 0;'),
    'typedef void V; V f(int *a) { *a = 0; } int main() { f(0); }',
    'int sum; for (i = 0; i < n; i++) sum += a[i];',
  ])('%s', (text) => {
    expect(readC(text).diagnostics.filter(({ severity }) => severity !== 'note')).toEqual([]);
  });
});

it.each([
  ['i ≤ n', '<='],
  ['i < 2 × n', '*'],
])('names the operator to write in %s', (test, operator) => {
  const { diagnostics } = readC(`void f(int n, int *a) { for (int i = 0; ${test}; i++) a[i] = 0; }`);
  expect(diagnostics[0].message).toContain(`Write ${operator} instead.`);
});
