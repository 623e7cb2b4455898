; void normalise(int n,
;     const float *restrict a,
;     float *restrict b) {
;   float sum = 0;
;   for (int i = 0; i < n; i++)
;     sum += a[i];
;   for (int i = 0; i < n; i++)
;     b[i] = a[i] / sum;
; }

define void @normalise(i32 %n, ptr noalias %a, ptr noalias %b) {
entry:
  %cmp21 = icmp sgt i32 %n, 0
  br i1 %cmp21, label %preheader, label %for.end4

preheader:
  %count = zext nneg i32 %n to i64
  br label %for.body

for.body5.preheader:
  %count30 = zext nneg i32 %n to i64
  br label %for.body5

for.body: ; sum += a[i]
  %i = phi i64 [ 0, %preheader ], [ %i.next, %for.body ]
  %sum.022 = phi float [ 0.000000e+00, %preheader ], [ %add, %for.body ]
  %arrayidx = getelementptr inbounds float, ptr %a, i64 %i
  %0 = load float, ptr %arrayidx
  %add = fadd float %sum.022, %0
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %count
  br i1 %done, label %for.body5.preheader, label %for.body

for.end4:
  ret void

for.body5: ; b[i] = a[i] / sum
  %i27 = phi i64 [ 0, %for.body5.preheader ], [ %i.next28, %for.body5 ]
  %arrayidx7 = getelementptr inbounds float, ptr %a, i64 %i27
  %1 = load float, ptr %arrayidx7
  %div = fdiv float %1, %add
  %arrayidx9 = getelementptr inbounds float, ptr %b, i64 %i27
  store float %div, ptr %arrayidx9
  %i.next28 = add nuw nsw i64 %i27, 1
  %exitcond31.not = icmp eq i64 %i.next28, %count30
  br i1 %exitcond31.not, label %for.end4, label %for.body5
}
