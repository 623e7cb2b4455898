import { expect, it } from 'vitest';
import { analyze } from '../../../wasm-free-core';
import { loopFinder, loopTitles } from './loop-places';

const SOURCE = `void tick(void);
void f(int n, int *a) {
  for (int i = 0; i < n; i++)
    a[i] = 0;
}
void g(int n) {
  for (int i = 0; i < n; i++) {
    tick();
  }
}`;
const { loops } = analyze({ source: SOURCE });

it('finds the loop on each line, a declined one too', () => {
  const loopOn = loopFinder(SOURCE, loops);
  expect([2, 3, 4, 5, 7, 8].map((line) => loopOn(line)?.function ?? '-').join('')).toBe('-ff-gg');
});

it('names a loop by its function, line and status', () => {
  expect(loopTitles(SOURCE, loops)).toEqual(['f, line 3: II 1, 1 stage', 'g, line 7: declined']);
});
