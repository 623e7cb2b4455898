; void horner(int n,
;     const float *restrict x,
;     float *restrict y) {
;   for (int i = 0; i < n; i++) {
;     float t = x[i];
;     y[i] = (5 * t + 4) * t + 3;
;   }
; }

define void @horner(i32 %n, ptr noalias %x, ptr noalias %y) {
entry:
  %cmp9 = icmp sgt i32 %n, 0
  br i1 %cmp9, label %preheader, label %for.end

preheader:
  %count = zext nneg i32 %n to i64
  br label %for.body

for.end:
  ret void

for.body: ; y[i] = (5 * t + 4) * t + 3
  %i = phi i64 [ 0, %preheader ], [ %i.next, %for.body ]
  %arrayidx = getelementptr inbounds float, ptr %x, i64 %i
  %0 = load float, ptr %arrayidx
  %mul = fmul float %0, 5.000000e+00
  %add = fadd float %mul, 4.000000e+00
  %mul1 = fmul float %0, %add
  %add2 = fadd float %mul1, 3.000000e+00
  %arrayidx4 = getelementptr inbounds float, ptr %y, i64 %i
  store float %add2, ptr %arrayidx4
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %count
  br i1 %done, label %for.end, label %for.body
}
