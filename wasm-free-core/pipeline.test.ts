// The whole engine, on generated loops and machines. PROPERTY_RUNS=5000 tries more; PROPERTY_SEED tries others.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Input, TARGETS } from './index';
import { type LoopFeature, arbitraryLoop } from './testing/loops';
import { arbitraryDeepMachine, arbitraryMachine } from './testing/machines';
import { expectSoundPipeline } from './testing/soundness';

const settings = {
  numRuns: Number(process.env.PROPERTY_RUNS ?? 50),
  seed: Number(process.env.PROPERTY_SEED ?? 1),
};

function holdsFor(targets: fc.Arbitrary<Input['target']>, features?: readonly LoopFeature[]) {
  let deepest = 0;
  fc.assert(
    fc.property(arbitraryLoop(features), targets, (source, target) => {
      deepest = Math.max(deepest, expectSoundPipeline({ source, target }).stages);
    }),
    settings,
  );
  // Loops that never overlapped would test little.
  expect(deepest).toBeGreaterThan(1);
}

const generated = arbitraryMachine().map((json) => ({ json }));
const deep = arbitraryDeepMachine().map((json) => ({ json }));

describe('a generated loop is scheduled legally and computes what it did', { timeout: 0 }, () => {
  it.each(TARGETS.map(({ id }) => id))('on %s', (target) => holdsFor(fc.constant(target)));

  it('on a generated machine', () => holdsFor(generated));

  it('in many stages', () => holdsFor(deep));

  it('when values are carried and used after the loop', () =>
    holdsFor(deep, ['floats', 'reductions', 'phi chains', 'live-outs', 'constant trips']));

  it('when accesses may meet', () => holdsFor(generated, ['strides', 'aliasing', 'updates', 'mixed widths']));

  it('however it counts', () =>
    holdsFor(deep, ['odd counters', 'pointer exits', 'constant trips', 'live-outs']));
});
