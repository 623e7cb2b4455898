; void matvec(int rows, long n,
;     const int *restrict m,
;     const int *restrict v,
;     int *restrict out) {
;   for (int r = 0; r < rows; r++) {
;     int sum = 0;
;     for (long c = 0; c < n; c++)
;       sum += m[r * n + c] * v[c];
;     out[r] = sum;
;   }
; }

define void @matvec(i32 %rows, i64 %n, ptr noalias %m, ptr noalias %v, ptr noalias %out) {
entry:
  %cmp23 = icmp sgt i32 %rows, 0
  br i1 %cmp23, label %for.cond1.preheader.lr.ph, label %for.end

for.cond1.preheader.lr.ph:
  %cmp220 = icmp sgt i64 %n, 0
  %count = zext nneg i32 %rows to i64
  br label %for.cond1.preheader

for.cond1.preheader:
  %i = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %i.next, %for.end3 ]
  br i1 %cmp220, label %for.body4.lr.ph, label %for.end3

for.body4.lr.ph:
  %mul = mul nuw nsw i64 %n, %i
  %0 = getelementptr i32, ptr %m, i64 %mul
  br label %for.body4

for.end:
  ret void

for.end3:
  %sum.0.lcssa = phi i32 [ 0, %for.cond1.preheader ], [ %add7, %for.body4 ]
  %arrayidx8 = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %sum.0.lcssa, ptr %arrayidx8
  %i.next = add nuw nsw i64 %i, 1
  %exitcond26.not = icmp eq i64 %i.next, %count
  br i1 %exitcond26.not, label %for.end, label %for.cond1.preheader

for.body4: ; sum += m[r * n + c] * v[c]
  %c.022 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %sum.021 = phi i32 [ 0, %for.body4.lr.ph ], [ %add7, %for.body4 ]
  %arrayidx = getelementptr i32, ptr %0, i64 %c.022
  %1 = load i32, ptr %arrayidx
  %arrayidx5 = getelementptr inbounds i32, ptr %v, i64 %c.022
  %2 = load i32, ptr %arrayidx5
  %mul6 = mul nsw i32 %2, %1
  %add7 = add nsw i32 %mul6, %sum.021
  %inc = add nuw nsw i64 %c.022, 1
  %done = icmp eq i64 %inc, %n
  br i1 %done, label %for.end3, label %for.body4
}
