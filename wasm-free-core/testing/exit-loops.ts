/**
 * A loop that leaves by its first exit in iteration `%first` and by its second in iteration `%second`, if memory holds
 * zeros. The long chain to its store can sink below both exits, and is unfinished in older iterations.
 */
export const twoExitLoop = (isCounted: boolean): string => `
define i32 @f(i32 %n, i32 %first, i32 %second, ptr noalias %in, ptr noalias %out) {
entry:
  %enough = icmp sgt i32 %n, 0
  br i1 %enough, label %loop, label %none
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %from = getelementptr inbounds i32, ptr %in, i32 %i
  %x = load i32, ptr %from
  %real = sitofp i32 %x to float
  %square = fmul float %real, %real
  %cube = fmul float %square, %real
  %to = getelementptr inbounds float, ptr %out, i32 %i
  store float %cube, ptr %to
  %key = add i32 %x, %i
  %is.first = icmp eq i32 %key, %first
  br i1 %is.first, label %found, label %middle
middle:
  %is.second = icmp eq i32 %key, %second
  br i1 %is.second, label %stopped, label %latch
latch:
  %i.next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %i.next, %n
  br ${isCounted ? 'i1 %more, label %loop, label %none' : 'label %loop'}
found:
  ret i32 %key
stopped:
  ret i32 -2
none:
  ret i32 -1
}`;
