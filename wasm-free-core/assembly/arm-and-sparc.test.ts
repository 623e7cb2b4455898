import { describe, expect, it } from 'vitest';
import { compile } from '../pipeline';
import { dropIdleRestores } from './mask-register';

function instructions(target: string, source: string): string {
  const compilation = compile({ source, language: 'c', target, options: { verify: false } });
  const assembly = compilation.assembly(compilation.analysis.loops[0].id);
  expect(assembly?.remark).toBeUndefined();
  expect(assembly?.kind).toBe('real');
  return (assembly?.cycles ?? []).flatMap(({ lines }) => lines.map(({ text }) => text)).join('\n');
}

const loop = (parameters: string, body: string): string =>
  `int f(${parameters}, int n) { int s = 0; for (int i = 0; i < n; i++) { ${body} } return s; }`;

describe('Cortex-M55', () => {
  it('widens a load by its sign, under the mask of the tail', () => {
    const text = instructions('cortex-m55', loop('short *restrict a, int *restrict b', 'b[i] = a[i] + 1;'));
    expect(text).toMatch(/vctp\.32 r\d+\nvmrs r\d+, p0/);
    expect(text).toMatch(/vpst\nvldrht\.s32 q\d, \[r\d+\], #8/);
    expect(text).toMatch(/vpst\nvstrwt\.32 q\d/);
    expect(text).toMatch(/le lr, \S+$/);
  });

  it('sums unsigned lanes as unsigned, into an even register', () => {
    const text = instructions('cortex-m55', loop('unsigned short *a', 's += a[i];'));
    expect(text).toMatch(/vaddvt\.u16 r\d?[02468], q\d/);
  });

  it('puts a guarded store in an IT block', () => {
    const text = instructions(
      'cortex-m55',
      loop('int *restrict a, int *restrict b', 'if (a[i] > 0) b[s++] = a[i];'),
    );
    expect(text).toMatch(/tst r\d+, #1\nit ne\nstrne /);
  });

  it('restores a mask only after it, or its saved copy, may have changed', () => {
    const restore = 'vmsr p0, r1';
    const kept = (between: string): string[] => {
      const cycle = { lines: ['vmrs r1, p0', between, restore].map((text) => ({ text })) };
      dropIdleRestores([cycle], { save: 'vmrs {r}, p0', restore: 'vmsr p0, {r}', writers: ['vcmp'] });
      return cycle.lines.map(({ text }) => text);
    };
    expect(kept('add r10, r10, #1')).not.toContain(restore);
    for (const between of ['mvn r1, r1', 'vcmp.i8 eq, q0, q1', 'vmsr p0, r2'])
      expect(kept(between)).toContain(restore);
  });
});

describe('UltraSPARC', () => {
  it('loads past an exit without faulting, and gives each branch its delay slot', () => {
    const text = instructions('ultrasparc', loop('int *a', 'if (a[i] == 7) break; s++;'));
    expect(text).toMatch(/lduwa \[.*\] (0x82|%asi), /);
    expect(text.match(/^brn?z .*\nnop$/gm)).toHaveLength(text.match(/^br/gm)?.length ?? -1);
  });

  it('compares an int in the 32-bit flags, and a float in its own', () => {
    expect(instructions('ultrasparc', loop('int *a', 's += a[i] < n;'))).toMatch(/movl %icc, 1, /);
    expect(instructions('ultrasparc', loop('float *a', 's += a[i] > 1.0f;'))).toMatch(/movg %fcc0, 1, /);
  });
});
