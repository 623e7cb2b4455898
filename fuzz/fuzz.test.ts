import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { runCommand } from '../src/cli/command';
import { analyze } from '../wasm-free-core';
import { faultsIn } from '../wasm-free-core/testing/faults';
import { DAMAGED_FILES } from './damaged-files';
import { HOSTILE_INPUTS } from './hostile-inputs';
import { MODES, judge } from './modes';

/** A program has several loops, and takes as long as ten other inputs. */
const runsOf = (name) => (name === 'programs' ? 8 : 60);

test.each([...MODES])('%s: each input ends in a sound result or a diagnostic', (name, mode) => {
  const fates = new Set();
  for (let seed = 1; seed <= runsOf(name); seed++) {
    const { fate, faults } = judge(mode(seed));
    expect(faults, `seed ${seed}`).toEqual([]);
    fates.add(fate);
  }
  // Damage that every reader refused would test nothing behind them.
  expect(fates).toContain('verified');
  expect(fates.has('refused')).toBe(name in DAMAGED_FILES);
});

test('the judge sees an illegal schedule, a failed verification and output that is no IR', () => {
  const input = { source: 'digraph { a [latency=2]; a -> b }' };
  const analysis = analyze(input);
  const [loop] = analysis.loops;
  const schedule = { ii: 1, placements: loop.problem.ops.map(() => ({ cycle: 0, alternative: 0 })) };
  const loops = [{ ...loop, schedule, verification: { status: 'failed', reason: 'it differs' } }];
  expect(faultsIn({ ...analysis, loops, llvm: 'define' }, input)).toEqual([
    expect.stringMatching(/^illegal schedule/),
    'failed verification: it differs',
    expect.stringMatching(/^the output is not valid IR/),
  ]);
});

test.each(HOSTILE_INPUTS)('the command answers $what', async ({ file, flags, answer }) => {
  let printed = '';
  const print = (text) => (printed += text);
  await runCommand(['-', ...flags], {
    stdin: () => Readable.from([Buffer.from(file())]),
    out: print,
    err: print,
  });
  expect(printed).toMatch(answer);
});
