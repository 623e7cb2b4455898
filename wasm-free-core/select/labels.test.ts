import { expect, test } from 'vitest';
import { analyze } from '../pipeline';

test('labels are plain data: a copy has their code, and the names of the registers', () => {
  const source =
    'void f(int *restrict a, int *restrict b, int n) { for (int i = 0; i < n; i++) a[i] = b[i] ^ 5; }';
  const [loop] = analyze({ source }).loops;
  if (loop.status === 'declined') throw new Error(loop.reason);
  const copy = structuredClone(loop);
  expect(copy.labels).toStrictEqual(loop.labels);
  expect(copy.labels.find(({ text }) => text === 'b[i] ^ 5')?.code).toEqual([
    expect.stringMatching(/ = xor i32 %.*, 5$/),
  ]);
  expect(copy.registers.names).toContain('b[i] ^ 5');
});
