import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { INT_PREDICATES } from '../ir/instructions';
import { predicateHolds } from '../ir/predicates';
import { parseModule } from '../testing/parse';
import { factsAbout } from './loop-facts';

function countOf({
  type = 'i8',
  start = 0,
  step = 1,
  flags = '',
  test,
  before = '',
  guard = 'true',
  sideExit = false,
}) {
  const module = parseModule(`
define void @f(${type} %n, ${type} %m, i1 %stop) {
entry:
  ${before}
  br i1 ${guard}, label %before, label %after
before:
  br label %loop
loop:
  %i = phi ${type} [ ${start}, %before ], [ %next, ${sideExit ? '%stay' : '%loop'} ]
  ${sideExit ? 'br i1 %stop, label %after, label %stay\n stay:' : ''}
  %next = add ${flags} ${type} %i, ${step}
  ${test}
  br i1 %more, label %loop, label %after
after:
  ret void
}`);
  return factsAbout(module.functions[0], module.layout, 'loop').tripCount;
}

describe('trip counts', () => {
  it('agree with counting, for every kind of 8-bit loop that gets one', () => {
    const byte = fc.integer({ min: -128, max: 127 });
    let counted = 0;
    const property = fc.property(
      byte,
      fc.oneof(fc.integer({ min: -4, max: 4 }), byte),
      byte,
      fc.constantFrom(...INT_PREDICATES),
      fc.constantFrom('', 'nsw', 'nuw'),
      fc.boolean(),
      (start, step, bound, predicate, flags, testsNext) => {
        const count = countOf({
          start,
          step,
          flags,
          test: `%more = icmp ${predicate} i8 ${testsNext ? '%next' : '%i'}, ${bound}`,
        });
        if (!count) return;
        const read = (value) => (flags === 'nuw' ? BigInt.asUintN(8, value) : BigInt.asIntN(8, value));
        let [i, trips] = [BigInt(start), 0n];
        for (let more = true; more && trips <= 256n; trips++) {
          const next = read(i) + read(BigInt(step));
          more = predicateHolds(predicate, 8, testsNext ? next : i, BigInt(bound));
          // A branch on a value that broke its promise is undefined, so any answer will do.
          if (flags && read(next) !== next && (testsNext || more)) return;
          i = next;
        }
        counted++;
        expect(count.exact).toBe(trips);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 3000 });
    expect(counted).toBeGreaterThan(300);
  });

  it('lets a byte counter make 256 trips', () => {
    expect(countOf({ step: -1, test: '%more = icmp ne i8 %next, 0' }).exact).toBe(256n);
  });

  it('counts only the bits that a masked test reads', () => {
    const test = '%low = and i32 %next, 255\n %more = icmp ne i32 %low, 0';
    expect(countOf({ type: 'i32', start: '%n', step: -1, test })).toMatchObject({
      type: { bits: 8 },
      most: 256n,
    });
  });

  it('runs a short loop of constants that has no formula', () => {
    const test = '%square = mul i8 %next, %next\n %more = icmp ult i8 %square, 30';
    expect(countOf({ test }).exact).toBe(6n);
  });

  it('gives no count where the counter may step over its bound', () => {
    expect(countOf({ step: 2, test: '%more = icmp ne i8 %next, %n' })).toBeUndefined();
    expect(countOf({ step: 1, test: '%more = icmp sle i8 %next, %n' })).toBeUndefined();
  });

  it.each([
    ['ule', 1, 'nuw', 0, -1],
    ['sle', 1, 'nsw', -128, 127],
    ['sge', -1, 'nsw', 127, -128],
  ])('gives no count where only a side exit may end a test by %s', (predicate, step, flags, first, last) => {
    const count = (start, tested, bound, sideExit) =>
      countOf({ start, step, flags, sideExit, test: `%more = icmp ${predicate} i8 ${tested}, ${bound}` });
    expect(count('%m', '%i', '%n', true)).toBeUndefined();
    expect(count(first, '%i', last, true)).toBeUndefined();
    expect(count(first + step, '%i', last, true).exact).toBe(256n);
    expect(count('%m', '%next', '%n', true).most).toBe(256n);
    expect(count('%m', '%i', '%n', false).most).toBe(256n);
  });

  it('sees that the remainder of a vectorised loop is short', () => {
    const before = `%some = icmp sgt i32 %n, 0
      br i1 %some, label %check, label %after
      check:
      %few = icmp ult i32 %n, 8
      br i1 %few, label %rest, label %vector
      vector:
      %done = and i32 %n, 2147483640
      br label %rest
      rest:
      %from = phi i32 [ 0, %check ], [ %done, %vector ]`;
    const loop = { type: 'i32', before, start: '%from', test: '%more = icmp ne i32 %next, %n' };
    expect(countOf({ ...loop, flags: 'nsw' }).most).toBe(7n);
    expect(countOf(loop).most).toBe(1n << 32n);
  });

  it('sees that little is left where a second, narrower vector loop was skipped', () => {
    const before = `%count = call i32 @llvm.smax.i32(i32 %n, i32 1)
      %few = icmp slt i32 %n, 4
      br i1 %few, label %rest, label %vector
      vector:
      %done = and i32 %count, 2147483632
      %fours = and i32 %count, 12
      %none = icmp eq i32 %fours, 0
      br i1 %none, label %rest, label %after
      rest:
      %from = phi i32 [ 0, %entry ], [ %done, %vector ]`;
    const test = '%more = icmp ne i32 %next, %count';
    expect(countOf({ type: 'i32', before, start: '%from', test, flags: 'nsw' }).most).toBe(3n);
  });

  it('believes an assumption about the bound', () => {
    const before = '%few = and i32 %n, 3\n %some = icmp ne i32 %few, 0\n call void @llvm.assume(i1 %some)';
    expect(countOf({ type: 'i32', before, test: '%more = icmp ne i32 %next, %few' }).most).toBe(3n);
  });

  it('takes the greatest count from the guard and the bound', () => {
    const before = '%few = and i32 %n, 3\n %some = icmp ne i32 %few, 0';
    expect(
      countOf({ type: 'i32', before, guard: '%some', test: '%more = icmp ne i32 %next, %few' }).most,
    ).toBe(3n);
    expect(countOf({ type: 'i32', before, test: '%more = icmp ne i32 %next, %few' }).most).toBe(1n << 32n);
  });
});
