; void smooth(int n, float k,
;     const float *restrict x,
;     float *restrict y) {
;   float x1 = 0, x2 = 0;
;   for (int i = 0; i < n; i++) {
;     float x0 = x[i];
;     y[i] = x0 + x1 * k + x2;
;     x2 = x1;
;     x1 = x0;
;   }
; }

define void @smooth(i32 %n, float %k, ptr noalias %x, ptr noalias %y) {
entry:
  %cmp9 = icmp sgt i32 %n, 0
  br i1 %cmp9, label %preheader, label %for.end

preheader:
  %count = zext nneg i32 %n to i64
  br label %for.body

for.end:
  ret void

for.body: ; y[i] = x0 + x1 * k + x2
  %i = phi i64 [ 0, %preheader ], [ %i.next, %for.body ]
  %x1.012 = phi float [ 0.000000e+00, %preheader ], [ %0, %for.body ]
  %x2.010 = phi float [ 0.000000e+00, %preheader ], [ %x1.012, %for.body ]
  %arrayidx = getelementptr inbounds float, ptr %x, i64 %i
  %0 = load float, ptr %arrayidx
  %mul = fmul float %k, %x1.012
  %add = fadd float %mul, %0
  %add1 = fadd float %x2.010, %add
  %arrayidx3 = getelementptr inbounds float, ptr %y, i64 %i
  store float %add1, ptr %arrayidx3
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %count
  br i1 %done, label %for.end, label %for.body
}
