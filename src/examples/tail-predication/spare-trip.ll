; Copies n ints. The exit tests %i and
; not %next, so the loop makes one trip
; too many, with every lane off.
define void @copy(i32 %n,
    ptr noalias %a, ptr noalias %b) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %round, label %done
round:
  %up = add i32 %n, 3
  %end = and i32 %up, -4
  br label %loop
loop:
  %i = phi i32 [ 0, %round ],
               [ %next, %loop ]
  %mask = call <4 x i1>
    @llvm.get.active.lane.mask(
      i32 %i, i32 %n)
  %p = getelementptr i32, ptr %a, i32 %i
  %q = getelementptr i32, ptr %b, i32 %i
  %x = call <4 x i32> @llvm.masked.load(
    ptr align 4 %p, <4 x i1> %mask,
    <4 x i32> poison)
  call void @llvm.masked.store(
    <4 x i32> %x, ptr align 4 %q,
    <4 x i1> %mask)
  %next = add nsw i32 %i, 4
  %last = icmp eq i32 %i, %end
  br i1 %last, label %done, label %loop
done:
  ret void
}
