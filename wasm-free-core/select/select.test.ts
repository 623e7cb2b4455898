import { describe, expect, it } from 'vitest';
import { analyze } from '../pipeline';

function loopOf(source, target = 'vliw4') {
  const { loops, diagnostics } = analyze({ source, target });
  expect(loops[0].verification.status).toBe('passed');
  return { ...loops[0], texts: loops[0].labels.map(({ text }) => text), diagnostics };
}

const over = (statement, counter = 'int') =>
  `void f(${counter} n, const int *restrict a, int *restrict c) { for (${counter} i = 0; i < n; i++) ${statement} }`;

describe('selection', () => {
  it.each(['/ 2', '/ 8', '% 2', '% 4'])('does a signed %s without the divider', (operation) => {
    expect(loopOf(over(`c[i] = a[i] ${operation};`)).labels.map(({ className }) => className)).not.toContain(
      'div',
    );
  });

  it('numbers operations that read alike because their operands are elided', () => {
    const { texts } = loopOf(over('c[i] = ((a[i] * 7 + n) * 11 + n) * 13;'));
    expect(texts.filter((text) => text.includes('#'))).toEqual(['… + n #1', '… + n #2']);
  });

  it('keeps the hardware loop around a declared operation', () => {
    const declared = `#pragma loopstage op(_smpy, mul)\nint _smpy(int, int);\n${over('c[i] = _smpy(a[i], a[i]);')}`;
    expect(loopOf(declared, 'c674x').texts).toEqual(['load a[i]', '_smpy(a[i], a[i])', 'store c[i]']);
  });

  it('says when the width of the count costs the hardware loop', () => {
    expect(loopOf(over('c[i] = a[i];', 'size_t'), 'hexagon').diagnostics).toMatchObject([
      { severity: 'note', message: expect.stringContaining('32-bit counter') },
    ]);
    expect(loopOf(over('c[i] = a[i];'), 'hexagon').diagnostics).toEqual([]);
  });

  it('steps a pointer beside a side exit, with no hardware loop', () => {
    expect(loopOf(over('{ if (a[i] == 3) break; c[i] = 1; }'), 'scalar').texts).toContain('step &a[i]');
  });
});

describe('labels', () => {
  it('name the first member of a struct', () => {
    const source =
      'struct node { int key; struct node *next; }; int f(struct node *p) { int s = 0; for (; p; p = p->next) s += p->key; return s; }';
    expect(loopOf(source).texts).toContain('load p->key');
  });

  it('call a value that rotation carries by the cell that it came from', () => {
    const source = 'int f(const char *s) { int k = 0; for (int i = 0; s[i]; i++) k += s[i] * 3; return k; }';
    expect(loopOf(source).texts).toContain('s[i] * 3');
  });

  it('show the condition of a guarded access', () => {
    expect(loopOf(over('if (a[i] > 0) c[i] = 1;')).texts).toContain('store c[i] if a[i] > 0');
  });
});
