; float dot(int n, float *a, float *b) {
;   float sum = 0;
;   for (int i = 0; i < n; i++)
;     sum += a[i] * b[i];
;   return sum;
; }

define float @dot(i32 %n, ptr %a, ptr %b) {
entry:
  %cmp7 = icmp sgt i32 %n, 0
  br i1 %cmp7, label %preheader, label %for.end

preheader:
  %count = zext nneg i32 %n to i64
  br label %for.body

for.end:
  %sum.0.lcssa = phi float [ 0.000000e+00, %entry ], [ %add, %for.body ]
  ret float %sum.0.lcssa

for.body: ; sum += a[i] * b[i]
  %i = phi i64 [ 0, %preheader ], [ %i.next, %for.body ]
  %sum.08 = phi float [ 0.000000e+00, %preheader ], [ %add, %for.body ]
  %arrayidx = getelementptr inbounds float, ptr %a, i64 %i
  %0 = load float, ptr %arrayidx
  %arrayidx2 = getelementptr inbounds float, ptr %b, i64 %i
  %1 = load float, ptr %arrayidx2
  %mul = fmul float %0, %1
  %add = fadd float %sum.08, %mul
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %count
  br i1 %done, label %for.end, label %for.body
}
