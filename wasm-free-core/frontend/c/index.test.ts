import { describe, expect, it } from 'vitest';
import { instructionsOf } from '../../ir/edit';
import { printFunction, printModule } from '../../ir/printer';
import { analyze } from '../../pipeline';
import { EVERY_C_CONSTRUCT } from '../../testing/every-c-construct';
import { parseModule } from '../../testing/parse';
import { parseC, resultOf } from '../../testing/run-c';
import { readC } from '.';

const printed = (text) => printModule(parseC(text));
const textAt = (text, { start, end }) => text.slice(start, end);

describe('what a program computes', () => {
  it.each([
    ['#define C(x) x * 2', 'return C(1 + C(n));', 21],
    [
      '#define SUM 0\n#undef SUM\n#define SUM(a, ...) a + add(__VA_ARGS__)\nint add(int a, int b) { return a + b; }',
      'return SUM(1, 2, n);',
      8,
    ],
    ['#define S(x) #x\n#define J(a, b) a ## b', 'return sizeof S(a  +  "b") + J(1, 0) + J(, n);', 23],
    [
      "#if 0\ndon't\n#elif !defined X && 1 << 40\n#define V \\\n 2\n#else\n#define V 3\n#endif",
      'return V;',
      2,
    ],
    ['', '\n#define n (n + 1)\nreturn n;', 6],
    ['', 'return -1 < 1u ? 1 : -1L < 1u ? 2 : 3;', 2],
    ['', "return '\\377' + 0b11 + 010 + sizeof 'a' + sizeof 0x80000000 + sizeof 2147483648;", 26],
    ['', 'return (float)0x4000004000000001 > 0x1p62f;', 1],
    ['DSP_API static int twice(int x) { return 2 * x; }', 'return twice(n);', 10],
    ['typedef int T;', 'T T = n; { unsigned T = 2; n += T; } return T * n;', 35],
    ['struct s { char c; double d; short e[3]; };', 'return sizeof(struct s) + _Alignof(struct s);', 32],
    [
      'const int t[][2] = { 1, 2, { 3 }, [3][1] = 9 };',
      'return sizeof t + t[1][0] + t[1][1] + t[3][n - 4];',
      44,
    ],
    ['const char text[] = "é\\n", *const p = text + 2;', 'return sizeof text + *p;', 14],
    ['const int N = 3; const int t[N] = { 4, 5, 6 };', 'return t[N - 1];', 6],
    ['', 'int a[n][n + 1]; a[1][2] = 7; return sizeof a + ((int *)a)[8] + (&a[3] - a);', 130],
    ['', 'struct { int a[300]; } x = { 1 }, y; x.a[n] = 4; y = x; return y.a[0] + y.a[5] + y.a[299];', 5],
    ['int fact(int n) { return n < 2 ? 1 : n * fact(n - 1); }', 'return fact(n);', 120],
    [
      'typedef struct { int a, b; } P; P sum(P p) { while (p.a--) p.b += 2; return p; }',
      'return sum((P){ n, 1 }).b;',
      11,
    ],
    [
      'static void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }',
      'int m = 1; swap(&m, &n); return m * 10 + n;',
      51,
    ],
    ['', 'int s = 0; again: s += n; if (--n) goto again; return s;', 15],
    [
      '',
      'int s = 0; switch (n % 2) { case 0: do { s++; case 1: s += 10; } while ((n -= 2) > 0); } return s;',
      32,
    ],
    ['', 'char c = 100; c *= 0.5; bool b = 0.5; b--; b--; return c + b + min(n, 2u) + MAX(-n, 1.5);', 54],
    [
      '',
      'return __builtin_popcount(n) + __builtin_clz(n) + labs(-n) + copysign(2, -1) + (INT_MIN < SHRT_MIN);',
      35,
    ],
  ])('case %#', (before, body, expected) => {
    expect(resultOf(parseC(`${before}\nint f(int n) { ${body} }`), 'f', 5)).toBe(expected);
  });
});

describe('the IR', () => {
  it('reads back as it was printed', () => {
    const module = parseC(EVERY_C_CONSTRUCT);
    const withoutMetadata = (fn) => printFunction(fn).replace(/, !.*/g, '');
    expect(parseModule(printModule(module)).functions.map(withoutMetadata)).toEqual(
      module.functions.map(withoutMetadata),
    );
  });

  it('gives each instruction its own sub-expression, and a macro its use', () => {
    const loop = 'for (int i = 0; i < n; i++) a[i] = (a[i] + 1) * TWICE(n);';
    const text = `#define TWICE(x) (x << 1)\nvoid f(int n, int *a) { ${loop} }`;
    const [fn] = parseC(text).functions;
    const sources = (wanted) =>
      instructionsOf(fn).flatMap(({ opcode, span }) => (opcode === wanted ? textAt(text, span) : []));
    expect(['add', 'mul', 'shl', 'icmp'].map(sources)).toEqual([
      ['a[i] + 1', 'i++'],
      ['(a[i] + 1) * TWICE(n)'],
      ['TWICE(n)'],
      ['i < n'],
    ]);
    expect(
      fn.blocks.flatMap(({ label, span }) => (span && textAt(text, span) === loop ? label : [])),
    ).toEqual(['for.cond', 'for.body', 'for.inc']);
  });

  it.each([
    'int *restrict p',
    'int *__restrict p',
    'int *__restrict__ p',
    'int p[restrict]',
    'int p[static restrict 4][2]',
  ])('marks %s', (parameter) => {
    expect(printed(`void f(${parameter}) {}`)).toContain('(ptr noalias %p)');
  });

  it('makes intrinsics of math functions, unless the program defines them', () => {
    const calls = (before) =>
      printed(`${before} float f(float x) { return fminf(x, sqrt(x)) + sinf(x); }`).match(
        /(?<=call \w+ @)[\w.]+/g,
      );
    expect(calls('double sqrt(double);')).toEqual(['llvm.sqrt.f64', 'llvm.minnum.f32', 'sinf']);
    expect(calls('float fminf(float a, float b) { return a; }')).toEqual(['llvm.sqrt.f64', 'sinf']);
  });

  it('labels operations in the names of the source', () => {
    const source = `typedef struct { float x, y; } P; static inline float sq(float v) { return v * v; }
      void f(int n, const P *restrict p, float g[restrict][8]) { for (int i = 0; i < n; i++) g[i][2] = sq(p[i].y); }`;
    expect(analyze({ source }).loops[0].labels.map(({ text }) => text)).toEqual(
      expect.arrayContaining(['load p[i].y', 'store g[i][2]']),
    );
  });
});

describe('pragmas', () => {
  const withPragma = (pragma) =>
    `int f(int n) { int s = 0;\n${pragma}\nfor (int i = 0; i < n; i++) s += i; return s; }`;

  it.each([
    ['#pragma ivdep', '!loopstage.ivdep !{}'],
    ['_Pragma("GCC ivdep")', '!loopstage.ivdep !{}'],
    ['#pragma clang loop unroll(disable) vectorize(assume_safety)', '!loopstage.ivdep !{}'],
    ['#pragma clang loop pipeline(disable)', '!"llvm.loop.pipeline.disable", i1 true'],
    [
      '#define II 3\n#pragma clang loop pipeline_initiation_interval(II + 1)\n#pragma unroll',
      'initiationinterval", i64 4',
    ],
    ['#pragma MUST_ITERATE(, 64);', '!loopstage.trips !{i64 0, i64 64}'],
  ])('%s', (pragma, metadata) => {
    expect(printed(withPragma(pragma))).toContain(metadata);
  });

  it('halts a run that breaks MUST_ITERATE', () => {
    const module = parseC(withPragma('#pragma MUST_ITERATE(4, 8, 2)'));
    const broken = 'breaks an assumption';
    expect([2, 4, 5, 8, 10].map((n) => resultOf(module, 'f', n))).toEqual([broken, 6, broken, 28, broken]);
  });

  it('warns of one that no loop follows', () => {
    expect(readC(withPragma('#pragma ivdep\ns++;')).diagnostics).toMatchObject([
      { code: 'misplaced-pragma' },
    ]);
  });

  it('makes one operation of a vendor intrinsic', () => {
    const source =
      'int _smpy(int, int);\n#pragma loopstage op(_smpy, mul)\nfor (i = 0; i < n; i++) a[i] = _smpy(a[i], 3);';
    expect(analyze({ source }).loops[0].labels.map(({ className }) => className)).toContain('mul');
  });
});

describe('a bare loop', () => {
  it.each([
    [
      'for (i = 0; i < n; i++) a[i] = b[i] * c;',
      'int i; int n; float *restrict a; float *restrict b; float c.',
    ],
    [
      'for (int i = lo; i < hi; i += k) s += x[idx[i]];',
      'int lo; int hi; int k; float s; float *restrict x; int *restrict idx.',
    ],
    ['for (j = 0; j < 8; j++) m[i][j] += 0.5;', 'int j; float m[restrict][128]; int i.'],
    ['for (i = 1000; i > 0; i = i - 1) x[i] = x[i] + s', 'int i; float *restrict x; float s.'],
    ['while (n--) h = h * 31 ^ *p++;', 'int n; int h; int *restrict p.'],
    ['while (p < end) *p++ *= k;', 'float *restrict p; float *end; float k.'],
    ['short a[N]; int i;\nfor (i = 0; i < N; i++) top = max(top, a[i]);', 'int N; int top.'],
    [
      'double s = 0;\nfor (int i = 0; i < 9; i++) s += z[i].re * z[i].im;',
      'struct { float re; float im; } *restrict z.',
    ],
    [
      'for (i = 0; i < n; i++) if (a[i] > limit) count++;',
      'int i; int n; float *restrict a; float limit; int count.',
    ],
    [
      'while (p != NULL) { sum += p->val; p = p->next; }',
      'struct node { float val; struct node *next; }; struct node *p; float sum.',
    ],
    [
      'for (p = head; p; p = p->next) count++;',
      'struct node { struct node *next; }; struct node *p; struct node *head; int count.',
    ],
    [
      'while (p) { t = p->next; p->next = last; last = p; p = t; }',
      'struct node { struct node *next; }; struct node *p; struct node *t; struct node *last.',
    ],
    [
      'for (i = 0; i < n; i++) if (v[i].data != NULL) k++;',
      'int i; int n; struct { float *data; } *restrict v; int k.',
    ],
    [
      'for (i = 0; i < v->n; i++) s += v->data[i];',
      'int i; struct { int n; float *data; } *restrict v; float s.',
    ],
    [
      'for (i = 0; i < n; i++) s += v[i].at.x;',
      'int i; int n; float s; struct { struct { float x; } at; } *restrict v.',
    ],
    ["while (s[i] != '\\0') { if (s[i] == 'a') count++; i++; }", 'char *restrict s; int i; int count.'],
    ["for (i = 0; i < n; i++) s[i] = ' ';", 'int i; int n; char *restrict s.'],
    ["while (n--) v = v * 10 + (*p++ - '0');", 'int n; int v; char *restrict p.'],
    ['while (*p) { p++; n++; }', 'char *restrict p; int n.'],
    ['while (*d++ = *s++);', 'char *restrict d; char *restrict s.'],
    ['while ((c = *p++)) h += c;', 'int c; char *restrict p; int h.'],
  ])('%s', (source, assumed) => {
    const { diagnostics, loops } = analyze({ source });
    expect(diagnostics).toMatchObject([
      { severity: 'note', message: expect.stringContaining(`Assumed: ${assumed}`) },
    ]);
    expect(loops).toMatchObject([{ verification: { status: 'passed' } }]);
  });
});

describe('what is outside the subset', () => {
  const GOOD = 'void good(int n, int *a) { while (n--) a[n]++; }';

  it.each([
    ['union u { int i; float f; }; void f(union u *p) { for (;;) p->i++; }', 'A union'],
    ['typedef struct { int a : 3; } B; void f(B b) { for (;;); }', 'A bit-field'],
    [
      'struct __attribute__((packed)) s { char c; int i; }; void f(struct s *p) { for (;;) p++; }',
      'A packed struct',
    ],
    ['typedef int V __attribute__((vector_size(16))); void f(V *p) { for (;;); }', 'A vector type'],
    ['long double x; void f(void) { for (;;) x++; }', 'long double'],
    ['void f(float complex *z) { for (;;); }', 'A complex type'],
    ['void f(int n, ...) { va_list l; for (;;) n += va_arg(l, int); }', 'A variable argument list'],
    ['void f(void) { for (;;) for (;;) __asm__ volatile("nop" ::: "memory"); }', 'Inline assembly'],
  ])('%s', (text, what) => {
    const message = expect.stringMatching(new RegExp(`^${what} is outside .* clang -O2 .* -emit-llvm`));
    expect(readC(text).diagnostics).toMatchObject([{ severity: 'error', message }]);
    const { diagnostics, loops } = analyze({ source: `${text}\n${GOOD}`, options: { verify: false } });
    expect(diagnostics).toMatchObject([{ severity: 'warning', message }]);
    expect(loops.map((loop) => `${loop.function} ${loop.status}`)).toEqual(['good pipelined', 'f declined']);
  });

  it.each(['template <class T> void f(T *a) {}', 'void f(std::vector<int> v) {}', 'void f(int &x) {}'])(
    '%s',
    (text) => {
      expect(readC(text).diagnostics[0].message).toContain('clang++');
    },
  );
});

describe('wrong input', () => {
  // The place of the error is between « and ».
  it.each([
    ['void f(int n) { n++«»\n n--; }', 'Expected ";"'],
    ['void f(int n) { for (n = 0, n < 3, n++«)» ; }', 'the first part of "for"'],
    ['void f(int n) «{» if (n) { }', 'never closed'],
    ['void f(int n) { «m» = n; }', '"m" is not declared'],
    ['void f(«Pixel» *p) {}', 'not a known type'],
    ['void f(float x, int *a) { a[«x»] = 0; }', 'An index must be an integer'],
    ['void f(const int *a) { «a[0]» = 0; }', 'const'],
    ['void f(int *a, int s) { s = «a»; }', 'Is an index or a * missing?'],
    ['void f(float x) { x = «x % 2»; }', 'needs integers'],
    ['struct s { int x; }; void f(struct s *p) { «p.x» = 1; }', 'write ->x'],
    ['void f(int «a»[][]) {}', 'Only the first dimension'],
    ['int g(int); void f() { «g(1, 2)»; }', 'needs 1 argument'],
    ['void f(int n) { while (n «≤» 3); }', 'U+2264'],
    ['void f() { «break;» }', 'not inside a loop'],
    ['int a[2] = { 1, 2, «3» };', 'more values'],
    ['float x = «2f»;', 'Write 2.0f'],
    ['«#ifdef X»\nint x;', 'no #endif'],
    ['#define F(a, b) a\nint x = «F(1)»;', 'takes 2 arguments'],
    ['#pragma loopstage op(g, alu)\nvoid g(int); void f() { «g(1)»; }', 'must return a value'],
    ['«»int x;', 'no function or loop'],
  ])('%s', (marked, cause) => {
    const span = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
    expect(readC(marked.replace(/[«»]/g, '')).diagnostics).toMatchObject([
      { severity: 'error', message: expect.stringContaining(cause), span },
    ]);
  });
});
