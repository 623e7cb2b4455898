; void echo(int n, float *a, float k) {
;   for (int i = 0; i < n; i++)
;     a[i + 3] = a[i] * k + 1;
; }

define void @echo(i32 %n, ptr %a, float %k) {
entry:
  %cmp8 = icmp sgt i32 %n, 0
  br i1 %cmp8, label %preheader, label %for.end

preheader:
  %count = zext nneg i32 %n to i64
  br label %for.body

for.end:
  ret void

for.body: ; a[i + 3] = a[i] * k + 1
  %i = phi i64 [ 0, %preheader ], [ %i.next, %for.body ]
  %arrayidx = getelementptr inbounds float, ptr %a, i64 %i
  %0 = load float, ptr %arrayidx
  %mul = fmul float %k, %0
  %add = fadd float %mul, 1.000000e+00
  %arrayidx3 = getelementptr inbounds i8, ptr %arrayidx, i64 12
  store float %add, ptr %arrayidx3
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %count
  br i1 %done, label %for.end, label %for.body
}
