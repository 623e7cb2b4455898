import { describe, expect, it } from 'vitest';
import { parseModule } from '../testing/parse';
import { checkEquivalence } from './equivalence';
import type { WatchedLoop } from './verdicts';

const KERNEL = { prologs: [], kernel: 'loop' };

function check(before: string, after = before, loop: WatchedLoop = KERNEL, assumeNoAlias = false) {
  const module = parseModule(before);
  const [original, transformed] = [module.functions[0], parseModule(after).functions[0]];
  return checkEquivalence({ module, original, transformed, loops: [loop], assumeNoAlias })[0];
}

function edited(text: string, from: string, to: string): string {
  expect(text).toContain(from);
  return text.replace(from, to);
}

const BODY = `%x = load i32, ptr %from
  %y = mul i32 %x, 3
  store i32 %y, ptr %to`;

/** `for (i = 0; i < count; i++) body`, where `setup` defines `%count`. */
const counted = (parameters: string, setup: string, body = BODY) => `
@size = global i32 0
declare void @log(i32)
declare i32 @input()
declare i32 @pure(i32) memory(none)
define i32 @f(${parameters}) {
entry:
  ${setup}
  %any = icmp sgt i32 %count, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %a, i32 %i
  %to = getelementptr i32, ptr %b, i32 %i
  ${body}
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  %r = phi i32 [ 0, %entry ], [ %y, %loop ]
  ret i32 %r
}
!0 = !{}
!1 = !{!"root"}
!2 = !{!"int", !1, i64 0}
!3 = !{!"long", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}`;

const ARRAYS = 'ptr %a, ptr %b';
const plain = (body = BODY, arrays = ARRAYS) => counted(`i32 %count, ${arrays}`, '', body);

describe('the search', () => {
  it.each([
    ['a parameter', 'i32 %n', '%count = add i32 %n, -1'],
    ['a quotient', 'i32 %n', '%count = sdiv i32 %n, 24'],
    ['a difference', 'i32 %low, i32 %high', '%count = sub i32 %high, %low'],
    ['a distant bound', 'i32 %n', '%count = sub i32 %n, 100000'],
    ['a field', 'ptr %n', '%count = load i32, ptr %n'],
    ['a global', 'i32 %unused', '%count = load i32, ptr @size'],
    ['a call', 'i32 %unused', '%count = call i32 @input()'],
    ['a stack slot', 'i32 %n', '%slot = alloca i32\n store i32 %n, ptr %slot\n %count = load i32, ptr %slot'],
    [
      'a guarded parameter',
      'i32 %n, i32 %key',
      '%open = icmp eq i32 %key, 4242\n %count = select i1 %open, i32 %n, i32 0',
    ],
    [
      'two pointers',
      'ptr %end',
      '%p = ptrtoint ptr %a to i32\n %q = ptrtoint ptr %end to i32\n %bytes = sub i32 %q, %p\n %count = sdiv exact i32 %bytes, 12',
    ],
  ])('finds short and long trips when the count comes from %s', (_, parameters, setup) => {
    const { status, trips } = check(counted(`${ARRAYS}, ${parameters}`, setup));
    expect(status).toBe('passed');
    expect(trips.slice(0, 4)).toEqual([0, 1, 2, 3]);
    expect(trips.at(-1)).toBeGreaterThan(15);
  });

  it('ends a list after each number of nodes', () => {
    const list = `define ptr @f(ptr %head) {
      entry:
        br label %loop
      loop:
        %node = phi ptr [ %head, %entry ], [ %link, %loop ]
        %link = load ptr, ptr %node
        %last = icmp eq ptr %link, null
        br i1 %last, label %exit, label %loop
      exit:
        ret ptr %node
      }`;
    expect(check(list).trips.slice(0, 3)).toEqual([1, 2, 3]);
  });

  it('runs a long constant count', () =>
    expect(check(counted(ARRAYS, '%count = add i32 100000, 0'))).toMatchObject({
      status: 'passed',
      trips: [100000],
    }));

  it('cuts short the outer loop of a vast nest, and says so', () => {
    const nest = `define void @f(ptr %a) {
      entry:
        br label %outer
      outer:
        %row = phi i32 [ 0, %entry ], [ %row.next, %latch ]
        br label %loop
      loop:
        %i = phi i32 [ 0, %outer ], [ %next, %loop ]
        %to = getelementptr [500 x i32], ptr %a, i32 %row, i32 %i
        store i32 %i, ptr %to
        %next = add i32 %i, 1
        %done = icmp eq i32 %next, 500
        br i1 %done, label %latch, label %loop
      latch:
        %row.next = add i32 %row, 1
        %last = icmp eq i32 %row.next, 1000000
        br i1 %last, label %exit, label %outer
      exit:
        ret void
      }`;
    expect(check(nest)).toMatchObject({
      status: 'passed',
      trips: [500],
      reason: expect.stringContaining('cut short'),
    });
  });

  it('skips what it cannot reach, and says why', () => {
    const never = counted(ARRAYS, '%count = add i32 0, 0');
    expect(check(never)).toMatchObject({
      status: 'skipped',
      reason: 'No input was found that runs the loop.',
    });
    expect(check(edited(plain(), 'mul i32 %x, 3', 'udiv i32 %x, 0')).reason).toContain(
      'the original divides by zero',
    );
    expect(check(never, never, { prologs: ['exit'], kernel: 'loop' }).reason).toContain('runs the kernel');
  });
});

describe('broken code fails', () => {
  it.each([
    [
      'another value',
      'store i32 %y',
      'store i32 %x',
      /%count = 1.* leaves -?\d+ in %b\[0\], which should hold/,
    ],
    ['a lost store', 'store i32 %y, ptr %to', '', /never stores -?\d+ in %b\[0\]/],
    ['stored poison', 'store i32 %y', 'store i32 poison', /stores poison in %b\[0\]/],
    ['another result', '[ %y, %loop ]', '[ %x, %loop ]', /returns -?\d+ instead of/],
    [
      'one trip too many',
      'slt i32 %next',
      'sle i32 %next',
      /reads %a\[1\], which the original never touches/,
    ],
    ['no test for zero trips', 'br i1 %any', 'br i1 true', /%count = 0.* reads %a\[0\]/],
    [
      'a harmless-looking store',
      '%y = mul',
      'store i32 %x, ptr %from\n %y = mul',
      /writes %a\[0\], which the original never writes/,
    ],
    [
      'a division one trip early',
      '%y = mul',
      '%left = sub i32 %count, %i\n %d = sub i32 %left, 1\n %q = udiv i32 1, %d\n %y = mul',
      /divides by zero/,
    ],
    ['an endless loop', '[ %next, %loop ]', '[ 0, %loop ]', /does not end/],
    [
      'a call',
      '%y = mul',
      'call void @log(i32 1)\n %y = mul',
      /calls log\(1\) where the original calls nothing/,
    ],
    ['a flag that is not earned', 'mul i32', 'mul nsw i32', /stores poison/],
    [
      'a fault late in a long trip',
      '%y = mul i32 %x',
      '%late = lshr i32 %i, 5\n %z = add i32 %x, %late\n %y = mul i32 %z',
      /%b\[32\]/,
    ],
  ])('with %s', (_, from, to, reason) =>
    expect(check(plain(), edited(plain(), from, to))).toMatchObject({
      status: 'failed',
      reason: expect.stringMatching(reason),
    }),
  );

  it('with other operands to an unknown pure call', () => {
    const before = edited(plain(), 'mul i32 %x, 3', 'call i32 @pure(i32 %x)');
    expect(check(before).status).toBe('passed');
    expect(check(before, edited(before, '@pure(i32 %x)', '@pure(i32 %i)')).status).toBe('failed');
  });

  it('with a fused multiply-add', () => {
    const before = plain(`%x = load float, ptr %from
      %z = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
      %y = bitcast float %z to i32`);
    expect(check(before, edited(before, 'fmuladd', 'fma')).status).toBe('failed');
  });
});

describe('a load that passes a store', () => {
  const load = '%ahead = getelementptr i32, ptr %from, i32 100\n %y = load i32, ptr %ahead, !tbaa !4';
  const reorder = (arrays: string, tag: string, assumeNoAlias = false) => {
    const store = `store i32 %i, ptr %to, !tbaa ${tag}`;
    return check(
      plain(`${store}\n${load}`, arrays),
      plain(`${load}\n${store}`, arrays),
      KERNEL,
      assumeNoAlias,
    );
  };

  it('fails where the pointers may overlap', () =>
    expect(reorder(ARRAYS, '!4')).toMatchObject({
      status: 'failed',
      reason: expect.stringContaining('%b = %a + 400 bytes'),
    }));
  it('passes under noalias', () => expect(reorder('ptr noalias %a, ptr %b', '!4').status).toBe('passed'));
  it('passes when told to assume so', () => expect(reorder(ARRAYS, '!4', true).status).toBe('passed'));
  it('passes when the types differ', () => expect(reorder(ARRAYS, '!5').status).toBe('passed'));
});

describe('the transformed code is free', () => {
  it('to give any value for poison', () =>
    expect(check(edited(plain(), 'mul i32', 'mul nsw i32'), plain()).status).toBe('passed'));

  it('to give another value for frozen poison', () => {
    const before = edited(plain(), '%y = mul i32 %x, 3', '%z = mul nsw i32 %x, 3\n %y = freeze i32 %z');
    expect(check(before, plain()).status).toBe('passed');
  });

  it('to do without a stack slot', () => {
    const spilled = `%slot = alloca i32\n store i32 %i, ptr %slot\n ${BODY}`;
    expect(check(plain(spilled), plain()).status).toBe('passed');
  });

  it('to load anywhere if the load is speculative', () => {
    const early = `%past = getelementptr i32, ptr %from, i32 1\n %z = load i32, ptr %past, !speculative !0\n ${BODY}`;
    expect(check(plain(), plain(early)).status).toBe('passed');
    expect(check(plain(), plain(edited(early, ', !speculative !0', ''))).status).toBe('failed');
  });
});
