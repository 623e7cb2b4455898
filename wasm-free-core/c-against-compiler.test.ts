import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyze } from './pipeline';
import { C_PREAMBLE, randomCFunction } from './testing/c-programs';
import { parseModule } from './testing/parse';
import { parseC, resultOf } from './testing/run-c';

const PROGRAMS = Number(process.env.C_PROGRAMS ?? 25);
const COUNTS = [0, 1, 3, 6];
const compiler = ['cc', 'gcc', 'clang'].find((name) => spawnSync(name, ['--version']).status === 0);

/** One line for each function: what it returns for each count. */
function runNatively(functions) {
  const prints = functions.map(
    (_, index) => `printf("${COUNTS.map(() => '%lld').join()}\\n", ${COUNTS.map((n) => `f${index}(${n})`)});`,
  );
  const input = `#include <stdio.h>\n${C_PREAMBLE}${functions.join('')}int main(void) { ${prints.join('\n')} }`;
  const folder = mkdtempSync(join(tmpdir(), 'loopstage-'));
  try {
    const program = join(folder, 'program');
    execFileSync(compiler, ['-w', '-fsigned-char', '-ffp-contract=off', '-o', program, '-xc', '-', '-lm'], {
      input,
    });
    return execFileSync(program, { encoding: 'utf8' }).split('\n');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

it('gives the results that a C compiler does, as parsed and as pipelined', ({ skip }) => {
  skip(compiler === undefined, 'there is no cc, gcc or clang on the PATH');
  const seeds = fc.sample(fc.noBias(fc.nat()), { seed: 1, numRuns: PROGRAMS });
  const functions = seeds.map((seed, index) => randomCFunction(`f${index}`, seed));
  const expected = runNatively(functions);
  let pipelined = 0;
  for (const [index, text] of functions.entries()) {
    const source = C_PREAMBLE + text;
    const results = (module) => COUNTS.map((n) => resultOf(module, `f${index}`, n)).join();
    expect(results(parseC(source)), `as parsed:\n${text}`).toBe(expected[index]);
    const { llvm, loops } = analyze({ source, options: { verify: false } });
    expect(results(parseModule(llvm)), `after the passes:\n${text}`).toBe(expected[index]);
    pipelined += loops.filter(({ status }) => status === 'pipelined').length;
  }
  expect(pipelined).toBeGreaterThan(PROGRAMS);
});
