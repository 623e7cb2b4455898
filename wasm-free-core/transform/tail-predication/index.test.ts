import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Options } from '../../document/document';
import { verifyFunction } from '../../ir/verifier';
import { compile } from '../../pipeline';
import { type MaskedLoop, ROUNDINGS, maskedLoop } from '../../testing/masked-loops';
import { parseModule } from '../../testing/parse';
import { resultOf } from '../../testing/run-c';

const PASSES = ['hardware-loops', 'tail-predication'];

function run(source: string, options: Options = {}, target = 'cortex-m55') {
  const compilation = compile({ source, target, options: { passes: PASSES, ...options } });
  const { passes, llvm } = compilation.analysis;
  const index = passes.findIndex(({ name }) => name === 'tail-predication');
  const trace = compilation.passTrace(index);
  const masks = trace?.pass === 'tail-predication' ? trace.masks : [];
  const failed = masks.flatMap(({ checks }) => checks.filter(({ holds }) => holds === false));
  return { ...passes[index], llvm, masks, failed: failed.map(({ condition }) => condition) };
}

function expectSameResults(source: string, llvm: string, counts: readonly number[]) {
  const [before, after] = [source, llvm].map(parseModule);
  expect(after.functions.flatMap(verifyFunction)).toEqual([]);
  for (const n of counts) {
    expect(resultOf(before, 'f', n)).toBeTypeOf('number');
    expect(resultOf(after, 'f', n), `n = ${n}`).toBe(resultOf(before, 'f', n));
  }
}

describe('tail predication', () => {
  it.each([2, 4, 8, 16])('turns a mask of %i lanes into a vctp, and drops the index', (lanes) => {
    const { llvm, stats, remarks } = run(maskedLoop({ lanes }));
    expect(llvm).toContain(`call <${lanes} x i1> @llvm.arm.mve.vctp${128 / lanes}(i32 %left)`);
    expect(llvm).not.toMatch(/call.*lane\.mask|%i = phi/);
    expect(stats.masksConverted).toBe(1);
    expect(remarks[0].span).toBeDefined();
  });

  it.each<[string, MaskedLoop]>([
    ['a constant count', { elements: '1001' }],
    ['a start that is a multiple of the lanes', { start: 8 }],
    ['a guard against 0 alone', { guard: 'ne' }],
    ['an exit test on the elements', { test: 'icmp ult i32 %next, %n', step: 4 }],
    ['a count that is worked out in the loop', { bound: '%same' }],
  ])('converts %s', (_, shape) => {
    const source = maskedLoop(shape)
      .replace('%mask =', '%same = add i32 %n, 0\n %mask =')
      .replace('%next = add', '%next = add nuw');
    const { llvm, masks } = run(source);
    expect(masks[0].vctp).toEqual({ name: 'vctp32', saturates: false });
    expectSameResults(source, llvm, [0, 1, 4, 5, 9, 12, 23]);
  });

  it('sees through a rounding mask that has lost its top bit, but not one that cuts the count', () => {
    const rounding = (mask: number) => `%up = add i32 %span, 3\n %whole = and i32 %up, ${mask}`;
    const halved = (mask: number) =>
      maskedLoop({ elements: '%half', rounding: rounding(mask) }).replace(
        'entry:',
        'entry:\n %half = udiv i32 %n, 3',
      );
    expect(run(halved(0x7ffffffc)).failed).toEqual([]);
    expect(run(halved(0xfc)).failed).toEqual(['trips']);
  });

  it('stops the count at 0 if the loop may be entered with no elements', () => {
    const source = maskedLoop({ guard: '' });
    const { llvm } = run(source);
    expect(llvm).toContain('@llvm.usub.sat.i32(i32 %left, i32 4)');
    expectSameResults(source, llvm, [1, 4, 7]);
  });

  it('reads a counter that LLVM has set up behind an entry test', () => {
    const source = maskedLoop({ test: 'icmp ugt i32 %count.next, 0' })
      .replace(
        'br label %loop',
        `%trips = lshr i32 %whole, 2
         %pair = call { i32, i1 } @llvm.test.start.loop.iterations.i32(i32 %trips)
         %first = extractvalue { i32, i1 } %pair, 0
         br label %loop`,
      )
      .replace('%hash = phi', '%count = phi i32 [ %first, %before ], [ %count.next, %loop ]\n %hash = phi')
      .replace('%more =', '%count.next = call i32 @llvm.loop.decrement.reg.i32(i32 %count, i32 1)\n %more =');
    const { llvm, stats } = run(source, { passes: ['tail-predication'] });
    expect(stats.masksConverted).toBe(1);
    expectSameResults(source, llvm, [0, 3, 8, 13]);
  });

  it.each<[string, MaskedLoop]>([
    ['lanes', { lanes: 32, body: '%total = bitcast MASK %mask to i32' }],
    ['invariant', { bound: '%hash' }],
    ['step', { step: 2 }],
    ['start', { start: 1 }],
    ['trips', { beyond: 4 }],
    ['trips', { bound: '42' }],
    ['trips', { elements: '1001', beyond: -4 }],
    ['trips', { start: 8, guard: '' }],
  ])('refuses a loop that fails the check on %s', (condition, shape) => {
    const { failed, changed, remarks } = run(maskedLoop(shape));
    expect(failed).toEqual([condition]);
    expect(changed).toBe(false);
    expect(remarks[0].message).toContain('stays');
  });

  it('needs a hardware loop, and a machine with predicated vectors', () => {
    expect(run(maskedLoop(), { hardwareLoops: 'off' }).failed).toEqual(['hardware-loop']);
    expect(run(maskedLoop(), {}, 'hexagon').changed).toBe(false);
  });

  it('converts every sound loop and no damaged one, and keeps every mask as it was', () => {
    const damages = (lanes: number, start: number): MaskedLoop[] => [
      { beyond: lanes },
      { step: lanes / 2 },
      { start: start + 1 },
      { bound: '%i' },
      { bound: '7' },
      { rounding: ROUNDINGS.mask(2 * lanes) },
      { rounding: `%up = add i32 %span, ${lanes}\n %whole = and i32 %up, ${-lanes}` },
    ];
    const property = fc.property(
      fc.record({
        lanes: fc.constantFrom(2, 4, 8, 16),
        skipped: fc.nat(2),
        round: fc.constantFrom(...Object.values(ROUNDINGS)),
        guard: fc.constantFrom('sgt', 'ugt'),
        hardwareLoops: fc.constantFrom('auto', 'implicit', 'register'),
        passes: fc.constantFrom(PASSES, ['canonicalize', ...PASSES]),
        damage: fc.option(fc.nat(6), { freq: 2 }),
        counts: fc.array(fc.nat(70), { minLength: 4, maxLength: 4 }),
      }),
      ({ lanes, skipped, round, guard, hardwareLoops, passes, damage, counts }) => {
        const start = skipped * lanes;
        const fault = damage === null ? {} : damages(lanes, start)[damage];
        const source = maskedLoop({ lanes, start, guard, rounding: round(lanes), ...fault });
        const { llvm, stats } = run(source, { hardwareLoops, passes });
        expect(stats.masksConverted).toBe(damage === null ? 1 : 0);
        expectSameResults(source, llvm, counts);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
