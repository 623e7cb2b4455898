/**
 * Random C functions `unsigned long long f(int n)` that return a hash of all their variables. None has undefined
 * behaviour: `x % 1000` bounds a signed operand and keeps its type, and `fit` bounds a floating one.
 */
import { Random } from '../execute/random';

export const C_PREAMBLE = `#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#define PICK(a, b) ((a) < (b) ? (a) : (b))
typedef struct { short x; unsigned char y[2]; long z; float w; } Record;
enum { LOW = -3, HIGH = 9, NEXT };
static const short table[8] = { 3, -1, [4] = 32767, -32768 };
static inline double fit(double x) { if (x > -1e4 && x < 1e4) return x; return 1.5; }
static inline Record bump(Record r, signed char by) { r.x ^= by; r.y[1]++; return r; }
`;

// prettier-ignore
const TYPES = [
  'bool', 'char', 'signed char', 'unsigned char', 'short', 'uint16_t', 'int', 'unsigned', 'long', 'size_t',
  'long long', 'unsigned long long',
];
// prettier-ignore
const LITERALS = [
  '0', '1', '7', '-1', '255', '017', "'a'", "'\\xf0'", '0x7fffffff', '0x80000000', '2147483648', '3u', '-5L', '9ULL',
  '0xffffffffffffffff', 'INT64_MIN', 'LOW', 'NEXT', 'true', 'sizeof(Record)', 'n',
];
const FLOAT_LITERALS = ['0.1', '0.1f', '-2.5f', '1e3', '0x1.8p-2', '3.f'];
const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='];
const SCALARS = ['u', 'v', 'w'];

class Generator {
  private counters: string[] = [];
  private labels = 0;

  constructor(private readonly random: Random) {}

  private oneOf(...choices: (string | (() => string))[]): string {
    const choice = this.random.pick(choices);
    return typeof choice === 'string' ? choice : choice();
  }

  private index(): string {
    const counter = this.counters.at(-1) ?? 'n';
    return this.oneOf(
      counter,
      counter,
      `${counter} + 1`,
      `7 - ${counter}`,
      '2',
      () => `${this.oneOf(...SCALARS)} & 7`,
    );
  }

  private object(): string {
    const at = this.index();
    return this.oneOf(
      ...SCALARS,
      `a[${at}]`,
      `b[${at}]`,
      `*(p + (${at}))`,
      `m[n & 1][${at}]`,
      `r[${at}].x`,
      `q->y[(${at}) & 1]`,
      's.z',
    );
  }

  private floatObject(): string {
    return this.oneOf('x', 'y', 's.w', `r[${this.index()}].w`);
  }

  private integer(depth: number): string {
    if (depth === 0)
      return this.oneOf(
        () => this.object(),
        () => this.object(),
        () => `(${this.oneOf(...LITERALS, ...this.counters)})`,
      );
    const any = (): string => this.integer(this.random.below(depth));
    const real = (): string => this.floating(depth - 1);
    return `(${this.oneOf(
      () => `${any()} % 1000 ${this.oneOf('+', '-', '*')} (${any()} % 1000)`,
      () => `(uint64_t)${any()} ${this.oneOf('+', '-', '*')} ${any()}`,
      () => `${any()} ${this.oneOf('/', '%')} ${this.oneOf('', '-')}(${any()} % 7 + 9)`,
      () => `${any()} ${this.oneOf('&', '|', '^')} ${any()}`,
      () => `${this.oneOf(any, () => `(${any()} & 255) << 3`)} >> (${any()} & 15)`,
      () => `(unsigned)${any()} << (${any()} & 31)`,
      () => `${any()} ${this.oneOf(...COMPARISONS, '&&', '||', ',')} ${any()}`,
      () => `${real()} ${this.oneOf(...COMPARISONS, '&&')} ${this.oneOf(any, real)}`,
      () => this.oneOf(`~${any()}`, `!${any()}`, `-(${any()} % 1000)`, `+${any()}`, `abs(${any()} % 1000)`),
      () => `${any()} ? ${any()} : ${any()}`,
      () => `(${this.oneOf(...TYPES)})${any()}`,
      () =>
        this.oneOf(`(short)fit(${real()})`, `(size_t)fabs(fit(${real()}))`, `(bool)${real()}`, `!${real()}`),
      () =>
        this.oneOf(
          `PICK(${any()}, ${any()})`,
          `table[${any()} & 7]`,
          `&a[${this.index()}] - p`,
          `sizeof ${any()}`,
        ),
    )})`;
  }

  private floating(depth: number): string {
    if (depth === 0)
      return this.oneOf(
        () => this.floatObject(),
        () => `(${this.oneOf(...FLOAT_LITERALS)})`,
      );
    const real = (): string => this.floating(this.random.below(depth));
    const any = (): string => this.oneOf(real, () => this.integer(depth - 1));
    return `(${this.oneOf(
      () => `${real()} ${this.oneOf('+', '-', '*')} ${any()}`,
      () => `${any()} / (fabsf(${real()}) + 1)`,
      () => `${this.oneOf('(float)', '(double)', '-(float)')}${any()}`,
      () => `${this.oneOf('floor', 'ceilf', 'round', 'trunc', 'fit')}(${any()})`,
      () => `${this.oneOf('fmin', 'fmaxf')}(${any()}, ${any()})`,
      () => this.oneOf(`sqrtf(fabs(${real()}))`, `fmaf(${any()}, ${any()}, ${any()})`),
      () => `${any()} ? ${real()} : ${any()}`,
    )})`;
  }

  private assignment(): string {
    const [element, scalar, value] = [this.object(), this.oneOf(...SCALARS, 'a[n]', 'q->x'), this.integer(3)];
    return this.oneOf(
      `${element} = ${value};`,
      `${element} ${this.oneOf('^=', '&=', '|=')} ${value};`,
      `h = h * 31 + ${value};`,
      `{ ${scalar} %= 1000; ${scalar} ${this.oneOf('+=', '-=', '*=')} ${value} % 1000; }`,
      `${element} ${this.oneOf('>>=', '/=')} (${value} & 7) + 1;`,
      `{ ${scalar} %= 1000; h += ${value} && ${this.oneOf(`${scalar}++`, `--${scalar}`)}; }`,
      `{ ${scalar} %= 1000; h ^= ${this.oneOf(`${scalar}--`, `++${scalar}`)}; }`,
      () => `${this.floatObject()} ${this.oneOf('=', '+=', '*=')} ${this.floating(3)};`,
      () =>
        this.oneOf(
          `s = r[${this.index()}];`,
          `*q = bump(s, ${value});`,
          `r[${this.index()}] = ${value} ? s : *q;`,
        ),
    );
  }

  private loop(depth: number): string {
    const i = `i${this.counters.length}`;
    const type = this.oneOf('int', 'int', 'unsigned', 'long', 'unsigned char');
    this.counters.push(i);
    const body = this.statements(depth - 1);
    this.counters.pop();
    return this.oneOf(
      `for (${type} ${i} = 0; ${i} < n; ${i}++) { ${body} }`,
      `for (int ${i} = n; ${i} >= 0; ${i} -= 2) { ${body} }`,
      `{ ${type} ${i} = n; while (${i}--) { ${body} } }`,
      `{ ${type} ${i} = 0; do { ${body} } while (++${i} < n); }`,
    );
  }

  private statement(depth: number): string {
    if (depth === 0) return this.assignment();
    const [test, inner] = [(): string => this.integer(2), (): string => this.statements(depth - 1)];
    const label = `skip${this.labels++}`;
    return this.oneOf(
      () => this.assignment(),
      () => this.loop(depth),
      () => this.loop(depth),
      () => `if (${test()}) { ${inner()} }${this.oneOf('', () => ` else ${this.statement(depth - 1)}`)}`,
      () => `switch (${test()} & 3) { case 0: ${inner()} case 2: ${inner()} break; default: ${inner()} }`,
      () => `{ if (${test()}) goto ${label}; ${inner()} ${label}:; }`,
      () => (this.counters.length > 0 ? `if (${test()}) ${this.oneOf('break', 'continue')};` : this.loop(1)),
    );
  }

  private statements(depth: number): string {
    return Array.from({ length: 1 + this.random.below(2) }, () => this.statement(depth)).join('\n');
  }

  function(name: string): string {
    const [type, literal] = [(): string => this.oneOf(...TYPES), (): string => this.oneOf(...LITERALS)];
    const list = (): string => Array.from({ length: 1 + this.random.below(8) }, literal).join(', ');
    const element = type();
    return `unsigned long long ${name}(int n) {
      unsigned long long h = n;
      ${SCALARS.map((scalar) => `${type()} ${scalar} = ${literal()} ^ n;`).join(' ')}
      ${element} a[8] = { ${list()} }, *p = a;
      ${type()} b[8] = { ${list()} }, m[2][8] = { { ${list()} }, ${list()} };
      float x = n; double y = -0.3;
      Record s = { .z = ${literal()}, 2.5f }, r[8] = { 1, 2, 3, 4, 5, [3].y = { 6, n } }, *q = &r[n];
      ${this.loop(1)}
      ${this.statements(3)}
      for (int k = 0; k < 8; k++) {
        h = (((h * 31 + a[k]) * 31 + b[k]) * 31 + m[0][k]) * 31 + m[1][k];
        h = (((h * 31 + r[k].x) * 31 + r[k].y[0]) * 31 + r[k].y[1]) * 31 + r[k].z + (long)(fit(r[k].w) * 0x1p40);
      }
      h = (((h * 31 + u) * 31 + v) * 31 + w) * 31 + s.z;
      return h * 31 + (long)(fit(x) * 0x1p40) + (long)(fit(y) * 0x1p48) + (long)(fit(s.w) * 0x1p30);
    }\n`;
  }
}

/** The function needs `C_PREAMBLE` before it, and an `n` from 0 to 6. */
export const randomCFunction = (name: string, seed: number): string =>
  new Generator(new Random(seed)).function(name);
