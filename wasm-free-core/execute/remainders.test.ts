import { expect, it } from 'vitest';
import { parseModule } from '../testing/parse';
import { checkEquivalence } from './equivalence';

/** Clears `%count` bytes, 16 at a time. One byte too few is cleared if `%count` is `wrongAt`. */
const clearing = (parameters: string, setup: string, wrongAt: number) =>
  parseModule(`
define void @f(ptr %a, ${parameters}) {
entry:
  ${setup}
  %any = icmp sgt i32 %count, 0
  %hit = icmp eq i32 %count, ${wrongAt}
  %less = sext i1 %hit to i32
  %limit = add i32 %count, %less
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %mask = call <16 x i1> @llvm.get.active.lane.mask.v16i1.i32(i32 %i, i32 %limit)
  %to = getelementptr i8, ptr %a, i32 %i
  call void @llvm.masked.store.v16i8.p0(<16 x i8> zeroinitializer, ptr align 1 %to, <16 x i1> %mask)
  %next = add i32 %i, 16
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  ret void
}`);

function statusOf(parameters: string, setup: string, wrongAt: number) {
  const module = clearing(parameters, setup, -1);
  const [original, transformed] = [module, clearing(parameters, setup, wrongAt)].map(
    ({ functions }) => functions[0],
  );
  const loops = [{ prologs: [], kernel: 'loop' }];
  return checkEquivalence({ module, original, transformed, loops, assumeNoAlias: false })[0].status;
}

it.each([11, 23, 42, 55])('finds a fault that only a count of %d shows', (count) => {
  expect(statusOf('i32 %count', '', count)).toBe('failed');
});

it('passes the same loop without the fault', () => {
  expect(statusOf('i32 %count', '', -1)).toBe('passed');
});
