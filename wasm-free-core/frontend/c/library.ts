/** What the standard headers and the common DSP headers would declare. A program may redefine any of it. */

const WIDTHS = [
  [8, 'char', ''],
  [16, 'short', ''],
  [32, 'int', ''],
  [64, 'long', 'L'],
] as const;

function limitsOf(signed: string, unsigned: string, bits: number, suffix: string): string[] {
  const greatest = 2n ** BigInt(bits - 1) - 1n;
  return [
    `${signed}_MAX ${greatest}${suffix}`,
    `${signed}_MIN (-${greatest}${suffix} - 1)`,
    `${unsigned}_MAX ${2n * greatest + 1n}${bits < 32 ? '' : 'U'}${suffix}`,
  ];
}

// prettier-ignore
export const STANDARD_MACROS = [
  ...WIDTHS.flatMap(([bits, , suffix]) => [
    ...limitsOf(`INT${bits}`, `UINT${bits}`, bits, suffix),
    `INT${bits}_C(n) n ## ${suffix}`,
    `UINT${bits}_C(n) n ## ${bits < 32 ? '' : 'U'}${suffix}`,
  ]),
  ...limitsOf('SCHAR', 'UCHAR', 8, ''), ...limitsOf('SHRT', 'USHRT', 16, ''), ...limitsOf('INT', 'UINT', 32, ''),
  ...limitsOf('LONG', 'ULONG', 64, 'L'), ...limitsOf('LLONG', 'ULLONG', 64, 'LL'),
  ...limitsOf('INTPTR', 'UINTPTR', 64, 'L'), ...limitsOf('INTMAX', 'UINTMAX', 64, 'L'), ...limitsOf('PTRDIFF', 'SIZE', 64, 'L'),
  'CHAR_BIT 8', 'CHAR_MIN SCHAR_MIN', 'CHAR_MAX SCHAR_MAX', 'RAND_MAX INT_MAX',
  'FLT_MAX 0x1.fffffep127f', 'FLT_MIN 0x1p-126f', 'FLT_EPSILON 0x1p-23f',
  'DBL_MAX 0x1.fffffffffffffp1023', 'DBL_MIN 0x1p-1022', 'DBL_EPSILON 0x1p-52',
  'INFINITY (1.0f / 0.0f)', 'HUGE_VALF INFINITY', 'HUGE_VAL (1.0 / 0.0)', 'NAN (0.0f / 0.0f)',
  `M_PI ${Math.PI}`, `M_PI_2 ${Math.PI / 2}`, `M_PI_4 ${Math.PI / 4}`, `M_1_PI ${1 / Math.PI}`, `M_E ${Math.E}`,
  `M_SQRT2 ${Math.SQRT2}`, `M_SQRT1_2 ${Math.SQRT1_2}`, `M_LN2 ${Math.LN2}`, `M_LN10 ${Math.LN10}`,
  'NULL ((void *)0)', 'EOF (-1)', 'EXIT_SUCCESS 0', 'EXIT_FAILURE 1',
  '__STDC__ 1', '__STDC_VERSION__ 201112L', '__LOOPSTAGE__ 1',
  '__has_include(header) 0', '__has_builtin(name) 0', '__has_attribute(name) 0', '__has_feature(name) 0',
  'assert(condition) ((void)0)', '_nassert(condition) ((void)0)', '__builtin_assume(condition) ((void)0)',
  '__builtin_expect(value, likely) (value)', '__builtin_assume_aligned(pointer, ...) (pointer)',
  '__builtin_prefetch(...) ((void)0)', '__STATIC_INLINE static inline', '__STATIC_FORCEINLINE static inline',
].map((definition) => `#define ${definition}`).join('\n');

export interface LibraryFunction {
  /** The C type of its result and of each parameter. */
  readonly type: string;
  readonly arity: number;
  /** The LLVM intrinsic that stands for it. Without one it is a real call. */
  readonly intrinsic?: string;
}

function math(
  names: string,
  arity: number,
  intrinsic?: (name: string) => string,
): [string, LibraryFunction][] {
  return names.split(' ').flatMap((name) => [
    [name, { type: 'double', arity, intrinsic: intrinsic?.(name) }],
    [`${name}f`, { type: 'float', arity, intrinsic: intrinsic?.(name) }],
  ]);
}

const STANDARD_FUNCTIONS: readonly [string, LibraryFunction][] = [
  ...math('fabs sqrt floor ceil trunc round rint nearbyint', 1, String),
  ...math('fmin fmax', 2, (name) => `${name.slice(1)}num`),
  ...math('copysign', 2, String),
  ...math('fma', 3, String),
  ...math('sin cos tan asin acos atan sinh cosh tanh exp exp2 expm1 log log2 log10 log1p cbrt erf', 1),
  ...math('pow atan2 hypot fmod', 2),
  ['abs', { type: 'int', arity: 1, intrinsic: 'abs' }],
  ['labs', { type: 'long', arity: 1, intrinsic: 'abs' }],
  ['llabs', { type: 'long long', arity: 1, intrinsic: 'abs' }],
];

/** The functions on numbers, by name. */
export const NUMERIC_FUNCTIONS: ReadonlyMap<string, LibraryFunction> = new Map([
  ...STANDARD_FUNCTIONS,
  ...STANDARD_FUNCTIONS.flatMap(([name, facts]) =>
    facts.intrinsic ? [[`__builtin_${name}`, facts] as const] : [],
  ),
  ['__builtin_popcount', { type: 'int', arity: 1, intrinsic: 'ctpop' }],
  ['__builtin_clz', { type: 'int', arity: 1, intrinsic: 'ctlz' }],
  ['__builtin_ctz', { type: 'int', arity: 1, intrinsic: 'cttz' }],
  ...WIDTHS.slice(1).map(
    ([bits]) => [`__builtin_bswap${bits}`, { type: `uint${bits}_t`, arity: 1, intrinsic: 'bswap' }] as const,
  ),
]);

export const STANDARD_DECLARATIONS = [
  ...WIDTHS.flatMap(([bits, type]) => [
    `typedef signed ${type} int${bits}_t, int_least${bits}_t, q${bits - 1}_t;`,
    `typedef unsigned ${type} uint${bits}_t, uint_least${bits}_t;`,
  ]),
  `typedef signed char int_fast8_t;
   typedef unsigned char uint_fast8_t;
   typedef long ptrdiff_t, ssize_t, intptr_t, intmax_t, int_fast16_t, int_fast32_t, int_fast64_t, clock_t, time_t;
   typedef unsigned long size_t, uintptr_t, uintmax_t, uint_fast16_t, uint_fast32_t, uint_fast64_t;
   typedef float float32_t;
   typedef double float64_t;
   typedef _Bool bool;
   enum { false, true };
   typedef struct FILE FILE;
   typedef char *va_list;
   extern FILE *stdin, *stdout, *stderr;
   int printf(const char *, ...), fprintf(FILE *, const char *, ...), scanf(const char *, ...);
   int puts(const char *), putchar(int), atoi(const char *), rand(void);
   void *malloc(size_t), *calloc(size_t, size_t), free(void *), srand(unsigned), exit(int), abort(void);
   void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *memset(void *, int, size_t);
   size_t strlen(const char *);
   clock_t clock(void);
   time_t time(time_t *);`,
  ...[...NUMERIC_FUNCTIONS].map(
    ([name, { type, arity }]) => `${type} ${name}(${new Array(arity).fill(type).join()});`,
  ),
].join('\n');

/** Slides use these without defining them. Each is taken to work on any two numbers. */
export const isMinOrMax = (name: string): boolean => /^(min|max|MIN|MAX)$/.test(name);
