// The whole engine, on generated loops with side exits and branches. PROPERTY_RUNS and PROPERTY_SEED apply here too.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Input, TARGETS } from './index';
import { CONTROL_FEATURES, LOOP_FEATURES, type LoopFeature, arbitraryLoop } from './testing/loops';
import { arbitraryDeepMachine, arbitraryMachine } from './testing/machines';
import { expectSoundPipeline } from './testing/soundness';

const EVERYTHING = [...LOOP_FEATURES, ...CONTROL_FEATURES];

/** Returns the loops that were tried. Another `draw` gives other loops. */
function holdsFor(
  targets: fc.Arbitrary<Input['target']>,
  features: readonly LoopFeature[],
  runs: number,
  draw = 0,
) {
  const loops: ReturnType<typeof expectSoundPipeline>[] = [];
  fc.assert(
    fc.property(arbitraryLoop(features), targets, (source, target) => {
      loops.push(expectSoundPipeline({ source, target }));
    }),
    {
      numRuns: Number(process.env.PROPERTY_RUNS ?? runs),
      seed: Number(process.env.PROPERTY_SEED ?? 1) + draw,
    },
  );
  return loops;
}

const machines = (arbitrary: fc.Arbitrary<string>, nonFaultingLoads: boolean) =>
  arbitrary.map((json) => ({ json: JSON.stringify({ ...JSON.parse(json), nonFaultingLoads }) }));

describe('a generated superblock is scheduled legally and computes what it did', { timeout: 0 }, () => {
  it.each(TARGETS.map(({ id }, index) => [id, index] as const))('on %s', (target, index) => {
    const loops = holdsFor(fc.constant(target), EVERYTHING, 4, index);
    expect(loops.some(({ sideExits }) => sideExits.length > 0)).toBe(true);
  });

  it.each([false, true])('on a generated machine, with nonFaultingLoads %s', (allowed) => {
    const loops = holdsFor(machines(arbitraryMachine(), allowed), EVERYTHING, 8);
    expect(loops.some(({ speculation }) => speculation?.loads.length)).toBe(allowed);
  });

  it('in many stages, with side epilogs', () => {
    const features = ['side exits', 'floats', 'reductions', 'phi chains', 'live-outs'] as const;
    const loops = holdsFor(machines(arbitraryDeepMachine(), true), features, 8);
    const exits = loops.flatMap(({ expansion }) => expansion?.sideExits ?? []);
    expect(exits.some(({ epilogs }) => epilogs.length > 0)).toBe(true);
  });

  it('without a count', () => {
    const loops = holdsFor(
      machines(arbitraryDeepMachine(), true),
      ['no count', 'side exits', 'live-outs'],
      10,
    );
    expect(loops.some(({ counted, stages }) => !counted && stages > 1)).toBe(true);
  });

  it('when it is unoptimised and full of branches', () => {
    const features = ['unoptimised', 'branches', 'divisions', 'updates', 'live-outs'] as const;
    expect(holdsFor(fc.constant('vliw4'), features, 15).some(({ stages }) => stages > 1)).toBe(true);
  });
});
