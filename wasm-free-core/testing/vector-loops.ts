/** C loops over arrays of mixed widths, most of which can be vectorized. */
import fc from 'fast-check';

const NARROW = ['unsigned char', 'signed char', 'unsigned short', 'short'];
const type = fc.constantFrom(...NARROW, ...NARROW, 'int', 'unsigned');

const leaf = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom('a[i]', 'b[i]', 'a[i + 1]', 'b[i - 2]', 'c[i]') },
  fc.constantFrom('k', 'i', '1', '-3', '127', '128', '255', '256', '32768'),
);

function expression(depth: number): fc.Arbitrary<string> {
  if (depth === 0) return leaf;
  const inner = expression(depth - 1);
  const operator = fc.constantFrom('+', '-', '*', '&', '|', '^', '<', '>=', '==');
  return fc.oneof(
    leaf,
    fc.tuple(inner, operator, inner).map((parts) => `(${parts.join(' ')})`),
    fc
      .tuple(inner, fc.constantFrom('1', '4', '7', '8', '15', '(b[i] & 7)'))
      .map(([x, by]) => `(${x} >> ${by})`),
    fc.tuple(inner, fc.constantFrom(1, 7, 9)).map(([x, by]) => `((unsigned)${x} << ${by})`),
    fc.tuple(type, inner).map(([to, x]) => `((${to})${x})`),
    fc
      .tuple(inner, fc.constantFrom('<', '>'), leaf)
      .map(([x, order, y]) => `(${x} ${order} ${y} ? ${x} : ${y})`),
  );
}

function statements(fold: string): fc.Arbitrary<string> {
  const update = (x: string): string =>
    fold === '<' ? `s = ${x} < s ? ${x} : s;` : fold === '>' ? `if (${x} > s) s = ${x};` : `s ${fold}= ${x};`;
  const simple = fc.oneof(
    expression(3).map((x) => `c[i] = ${x};`),
    fc.tuple(fc.constantFrom(-1, 1, 4, 8), expression(1)).map(([ahead, x]) => `c[i + ${ahead}] = ${x};`),
    expression(2).map(update),
  );
  const statement = fc.oneof(
    { weight: 2, arbitrary: simple },
    fc
      .tuple(expression(1), simple, fc.option(simple, { freq: 2 }))
      .map(([test, then, otherwise]) => `if (${test}) { ${then} } else { ${otherwise ?? ''} }`),
  );
  return fc.array(statement, { minLength: 1, maxLength: 2 }).map((list) => list.join('\n'));
}

export const vectorLoops: fc.Arbitrary<string> = fc
  .tuple(
    fc.tuple(type, type, type, type),
    fc.constantFrom('int i = 0; i < n; i++', 'int i = -2; i <= n; i++', 'int i = k & 3; i < n; ++i'),
    fc.constantFrom('+', '-', '*', '&', '|', '^', '<', '>').chain(statements),
  )
  .map(
    ([[a, b, c, s], control, body]) =>
      `${s} f(int n, ${a} *restrict a, ${b} *restrict b, ${c} *restrict c, ${a} k) {
        ${s} s = k;
        for (${control}) { ${body} }
        return s;
      }`,
  );
