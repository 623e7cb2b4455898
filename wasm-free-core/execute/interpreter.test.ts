import { describe, expect, it } from 'vitest';
import { parseModule } from '../testing/parse';
import { Bench } from './bench';

/** What `@f` returns, or why it halted. */
function run(text: string) {
  const module = parseModule(text);
  const fn = module.functions.filter(({ name }) => name === 'f')[0];
  const { fault, results } = new Bench(module, fn, false, 1).run(
    { seed: 1, style: 'signed', pinned: new Map() },
    100_000,
  );
  return fault ? fault.message : results[0];
}

const evaluate = (type: string, instruction: string) =>
  run(`define ${type} @f() {\n %r = ${instruction}\n ret ${type} %r\n}`);

const I64_MIN = -(2n ** 63n);
const POISON = null;
/** A vector of which only one lane was loaded, and its mask. */
const [HALF, FIRST] = ['<2 x i8> <i8 -100, i8 poison>', '<2 x i1> <i1 true, i1 false>'];

describe('an instruction at the edge of its range', () => {
  it.each([
    ['i8', 'add i8 127, 1', -128],
    ['i8', 'add nsw i8 127, 1', POISON],
    ['i8', 'add nuw i8 127, 1', -128],
    ['i8', 'add nuw i8 -1, 1', POISON],
    ['i8', 'sub nuw i8 0, 1', POISON],
    ['i32', 'mul i32 2147483647, 2147483647', 1],
    ['i32', 'mul nsw i32 0, -5', 0],
    ['i64', 'add i64 9007199254740991, 2', 9007199254740993n],
    ['i64', 'sub i64 9007199254740993, 9007199254740992', 1],
    ['i64', 'mul i64 4294967296, 2147483648', I64_MIN],
    ['i128', 'mul i128 18446744073709551615, 18446744073709551615', 1n - 2n ** 65n],
    ['i32', 'sdiv i32 -7, 2', -3],
    ['i32', 'srem i32 -8, 2', 0],
    ['i32', 'udiv i32 -1, 2', 2147483647],
    ['i64', 'urem i64 -1, 10', 5],
    ['i32', 'sdiv exact i32 7, 2', POISON],
    ['i32', 'udiv i32 1, 0', 'divides by zero'],
    ['i32', 'srem i32 -2147483648, -1', 'overflows in a division'],
    ['i32', 'udiv i32 1, poison', 'divides by poison'],
    ['i32', 'shl i32 1, 32', POISON],
    ['i32', 'shl nsw i32 1, 31', POISON],
    ['i32', 'shl nuw i32 1, 31', -2147483648],
    ['i64', 'lshr i64 -1, 1', 2n ** 63n - 1n],
    ['i64', 'ashr i64 -5, 63', -1],
    ['i8', 'lshr exact i8 3, 1', POISON],
    ['i8', 'or disjoint i8 3, 1', POISON],
    ['i1', 'icmp ult i8 1, -1', -1],
    ['i1', 'icmp samesign ult i8 1, -1', POISON],
    ['i32', 'zext i1 true to i32', 1],
    ['i64', 'zext nneg i32 -1 to i64', POISON],
    ['i8', 'trunc nuw i32 255 to i8', -1],
    ['i8', 'trunc nsw i32 255 to i8', POISON],
    ['i32', 'select i1 false, i32 poison, i32 4', 4],
    ['i32', 'select i1 poison, i32 4, i32 4', POISON],
    ['i32', 'freeze i32 poison', 0],
    ['float', 'fadd float 16777216.0, 1.0', 16777216],
    ['half', 'fadd half 0xH7BFF, 0xH4C00', Infinity],
    ['half', 'fmul half 0xH0003, 0xH3800', 2 ** -23],
    ['double', 'fsub double -0.0, 0.0', -0],
    ['i1', 'fcmp ueq float 0x7FF8000000000000, 1.0', -1],
    // Through a double, these would round twice and come out one step lower.
    ['float', 'sitofp i64 1152921573326323713 to float', 2 ** 60 + 2 ** 37],
    ['half', 'fptrunc double 0x3FF0020000000001 to half', 1 + 2 ** -10],
    ['i8', 'fptoui float 255.5 to i8', -1],
    ['i8', 'fptosi float 128.0 to i8', POISON],
    ['i32', 'bitcast float 0xFFF8000020000000 to i32', -4194303],
    ['i8', 'bitcast <8 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0> to i8', 5],
    ['<2 x i16>', 'bitcast <4 x i8> <i8 1, i8 2, i8 poison, i8 4> to <2 x i16>', [513, POISON]],
    ['i8', 'extractelement <2 x i8> <i8 1, i8 2>, i32 2', POISON],
    [
      '<3 x i8>',
      'shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>, <3 x i32> <i32 3, i32 poison, i32 0>',
      [4, POISON, 1],
    ],
    ['{ i8, i8 }', 'insertvalue { i8, i8 } poison, i8 3, 1', [POISON, 3]],
  ])('%s from %s', (type, instruction, expected) => expect(evaluate(type, instruction)).toEqual(expected));

  it.each([
    ['float', 'fma.f32(float 4097.0, float 4097.0, float -16785408.0)', 1],
    ['float', 'fmuladd.f32(float 4097.0, float 4097.0, float -16785408.0)', 0],
    ['double', 'fma.f64(double 0.1, double 10.0, double -1.0)', 2 ** -54],
    ['double', 'round.f64(double -2.5)', -3],
    ['double', 'roundeven.f64(double -0.5)', -0],
    ['float', 'minnum.f32(float 0x7FF8000000000000, float 2.0)', 2],
    ['float', 'minimum.f32(float 0x7FF8000000000000, float 2.0)', NaN],
    ['float', 'copysign.f32(float 2.0, float -0.0)', -2],
    ['i8', 'abs.i8(i8 -128, i1 false)', -128],
    ['i8', 'abs.i8(i8 -128, i1 true)', POISON],
    ['i8', 'uadd.sat.i8(i8 200, i8 100)', -1],
    ['i8', 'ssub.sat.i8(i8 -100, i8 100)', -128],
    ['{ i8, i1 }', 'umul.with.overflow.i8(i8 16, i8 17)', [16, -1]],
    ['i8', 'fshl.i8(i8 1, i8 -128, i8 9)', 3],
    ['i64', 'ctlz.i64(i64 0, i1 false)', 64],
    ['i32', 'cttz.i32(i32 0, i1 true)', POISON],
    ['i32', 'bswap.i32(i32 128)', -2147483648],
    ['i8', 'vector.reduce.umax.v2i8(<2 x i8> <i8 5, i8 -1>)', -1],
    ['float', 'vector.reduce.fadd.v2f32(float 16777216.0, <2 x float> <float 1.0, float 1.0>)', 16777216],
    ['<4 x i1>', 'get.active.lane.mask.v4i1.i32(i32 -2, i32 -1)', [-1, 0, 0, 0]],
    ['<4 x i1>', 'arm.mve.vctp32(i32 3)', [-1, -1, -1, 0]],
    ['i64', 'experimental.cttz.elts.i64.v2i1(<2 x i1> <i1 false, i1 true>, i1 false)', 1],
    ['<2 x float>', 'nearbyint.v2f32(<2 x float> <float 2.5, float -3.5>)', [2, -4]],
    ['<2 x i8>', 'sadd.sat.v2i8(<2 x i8> <i8 100, i8 -100>, <2 x i8> <i8 100, i8 -100>)', [127, -128]],
    [
      '<2 x i8>',
      `arm.mve.qadd.predicated(${HALF}, ${HALF}, i32 1, ${FIRST}, <2 x i8> splat (i8 7))`,
      [-1, 7],
    ],
    ['<2 x i8>', `arm.mve.mulh.predicated(${HALF}, ${HALF}, i32 0, ${FIRST}, <2 x i8> poison)`, [39, POISON]],
    ['i32', `arm.mve.addv.predicated(${HALF}, i32 1, ${FIRST})`, 156],
    ['i32', `arm.mve.vmldava.predicated(i32 0, i32 0, i32 0, i32 5, ${HALF}, ${HALF}, ${FIRST})`, 10005],
    ['{ i32, i1 }', 'test.start.loop.iterations.i32(i32 0)', [0, 0]],
  ])('%s from llvm.%s', (type, call, expected) =>
    expect(evaluate(type, `call ${type} @llvm.${call}`)).toEqual(expected),
  );
});

describe('a function', () => {
  it('gives its phis their values all at once, and counts a hardware loop', () => {
    const swaps = `define i32 @f() {
      entry:
        call void @llvm.set.loop.iterations.i32(i32 4)
        br label %loop
      loop:
        %a = phi i32 [ 1, %entry ], [ %b, %loop ]
        %b = phi i32 [ 2, %entry ], [ %a, %loop ]
        %more = call i1 @llvm.loop.decrement.i32(i32 1)
        br i1 %more, label %loop, label %exit
      exit:
        %r = sub i32 %a, %b
        ret i32 %r
      }`;
    expect(run(swaps)).toBe(1);
  });

  it('calls itself and switches', () => {
    const factorial = (n: number) => `define i32 @fact(i32 %n) {
        switch i32 %n, label %more [ i32 0, label %one
                                     i32 1, label %one ]
      one:
        ret i32 1
      more:
        %less = sub i32 %n, 1
        %rest = call i32 @fact(i32 %less)
        %r = mul i32 %n, %rest
        ret i32 %r
      }
      define i32 @f() {
        %r = call i32 @fact(i32 ${n})
        ret i32 %r
      }`;
    expect(run(factorial(5))).toBe(120);
    expect(run(factorial(-1))).toBe('recurses too deeply');
  });

  it.each([
    ['e', 0x0302],
    ['E', 0x0203],
  ])('follows initializers and constant expressions under layout %s', (layout, expected) => {
    const text = `target datalayout = "${layout}"
      @text = constant [4 x i8] c"\\01\\02\\03\\04"
      @record = constant { i8, ptr } { i8 7, ptr getelementptr (i8, ptr @text, i64 1) }
      define i16 @f() {
        %p = load ptr, ptr getelementptr ({ i8, ptr }, ptr @record, i32 0, i32 1)
        %r = load i16, ptr %p
        ret i16 %r
      }`;
    expect(run(text)).toBe(expected);
  });

  it('moves overlapping bytes, and leaves inactive lanes alone', () => {
    const text = `define <4 x i8> @f(ptr %p) {
        %q = getelementptr i8, ptr %p, i64 1
        store <4 x i8> <i8 1, i8 2, i8 3, i8 4>, ptr %p
        call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 3, i1 false)
        call void @llvm.masked.store.v4i8.p0(<4 x i8> splat (i8 9), ptr %p, <4 x i1> <i1 1, i1 0, i1 0, i1 0>)
        %r = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr %p, <4 x i1> <i1 1, i1 1, i1 1, i1 0>, <4 x i8> splat (i8 7))
        ret <4 x i8> %r
      }`;
    expect(run(text)).toEqual([9, 1, 2, 7]);
  });

  it('keeps the payload of a NaN that passes through memory', () => {
    const text = `define i32 @f(ptr %p) {
        store i32 2139095041, ptr %p
        %x = load float, ptr %p
        %y = fneg float %x
        store float %y, ptr %p
        %r = load i32, ptr %p
        ret i32 %r
      }`;
    expect(run(text)).toBe(-8388607);
  });

  it('halts on what is undefined', () => {
    expect(evaluate('i32', 'load i32, ptr null')).toBe('reads address 0, which it may not');
    expect(evaluate('i32', 'load i32, ptr poison')).toBe('reads at an address that is poison');
    expect(run('define void @f() {\nbr i1 poison, label %a, label %a\na:\nret void\n}')).toBe(
      'branches on poison',
    );
    expect(run('@k = constant i8 1\ndefine void @f() {\nstore i8 2, ptr @k\nret void\n}')).toBe(
      'writes @k[0], which it may not',
    );
  });
});
