import { describe, expect, it } from 'vitest';
import { analyze } from './pipeline';

function resultOf(
  pragma,
  body = 'c[i] = a[i] * a[i] + 1;',
  pointers = 'const int *restrict a, int *restrict c',
) {
  const { loops, llvm } = analyze({
    source: `void f(int n, ${pointers}) {\n${pragma}\nfor (int i = 0; i < n; i++) ${body}\n}`,
  });
  return { ...loops[0], llvm };
}

describe('pragmas', () => {
  it('switch pipelining off', () => {
    expect(resultOf('#pragma clang loop pipeline(disable)')).toMatchObject({
      status: 'declined',
      cause: 'pragma',
    });
  });

  it('ask for an II', () => {
    expect(resultOf('').schedule.ii).toBe(1);
    expect(resultOf('#pragma clang loop pipeline_initiation_interval(3)')).toMatchObject({
      schedule: { ii: 3 },
      verification: { status: 'passed' },
    });
  });

  it('drop suspected dependences between iterations, but not proved ones', () => {
    const mayOverlap = ['c[i] = a[i] * a[i] + 1;', 'const int *a, int *c'];
    expect(resultOf('', ...mayOverlap).bounds.recMii).toBe(6);
    expect(resultOf('#pragma ivdep', ...mayOverlap)).toMatchObject({
      bounds: { recMii: 1 },
      verification: { status: 'passed' },
    });
    expect(resultOf('#pragma ivdep', 'c[i + 1] = c[i] * c[i] + 1;').bounds.recMii).toBe(6);
  });

  it('do not call a result wrong for data that break the promise of ivdep', () => {
    const { verification } = resultOf('#pragma ivdep', 'c[a[i] & 1] += 3;');
    expect(verification).toMatchObject({ status: 'skipped', reason: expect.stringContaining('ivdep') });
  });

  it('spare the short trips that cannot happen', () => {
    expect(resultOf('').llvm).toContain('%n.is.1');
    const promised = resultOf('#pragma MUST_ITERATE(8)');
    expect(promised.llvm).not.toContain('%n.is.1');
    expect(promised.verification.status).toBe('passed');
  });

  it('keep the stages within the greatest trip count', () => {
    expect(resultOf('').stages).toBeGreaterThan(3);
    expect(resultOf('#pragma MUST_ITERATE(1, 3)')).toMatchObject({
      stages: 3,
      verification: { status: 'passed' },
    });
  });
});
