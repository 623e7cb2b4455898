; void madd(int n, float k,
;     const float *restrict a,
;     const float *restrict b,
;     float *restrict c) {
;   for (int i = 0; i < n; i++)
;     c[i] = a[i] * b[i] + k;
; }

define void @madd(i32 %n, float %k, ptr noalias %a, ptr noalias %b, ptr noalias %c) {
entry:
  %cmp9 = icmp sgt i32 %n, 0
  br i1 %cmp9, label %preheader, label %for.end

preheader:
  %count = zext nneg i32 %n to i64
  br label %for.body

for.end:
  ret void

for.body: ; c[i] = a[i] * b[i] + k
  %i = phi i64 [ 0, %preheader ], [ %i.next, %for.body ]
  %arrayidx = getelementptr inbounds float, ptr %a, i64 %i
  %0 = load float, ptr %arrayidx
  %arrayidx2 = getelementptr inbounds float, ptr %b, i64 %i
  %1 = load float, ptr %arrayidx2
  %mul = fmul float %0, %1
  %add = fadd float %k, %mul
  %arrayidx4 = getelementptr inbounds float, ptr %c, i64 %i
  store float %add, ptr %arrayidx4
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %count
  br i1 %done, label %for.end, label %for.body
}
