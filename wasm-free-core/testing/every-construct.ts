/** A module with one of most things, written exactly as the printer writes it. */
export const EVERY_CONSTRUCT = String.raw`target datalayout = "e-p:32:32-i64:64"
target triple = "hexagon"

%pair = type { i32, [2 x float] }
%"tight pair" = type <{ i8, i32 }>

%hidden = type opaque
$f = comdat any
@text = private unnamed_addr constant [5 x i8] c"a\22\0A\C3\00", align 1
@one = global %pair { i32 -1, [2 x float] [float 1.500000e+00, float 0x3FB99999A0000000] }
@second = global ptr getelementptr inbounds (%pair, ptr @one, i32 0, i32 1)
@other = alias %pair, ptr @one

define dso_local noundef i32 @f(ptr noalias align 4 %p, i32 %n, ...) #0 comdat {
entry:
  %slot = alloca %"tight pair", i32 %n, align 8
  switch i32 %n, label %loop [ i32 0, label %exit i32 7, label %never ]

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr inbounds nuw %pair, ptr %p, i32 %i, i32 1, i32 0
  %x = load volatile float, ptr %address, align 4, !tbaa !0, !speculative !{}
  %y = call nnan float @llvm.fmuladd.f32(float %x, float -0.000000e+00, float 0x7FF8000020000000)
  %less = fcmp fast olt float %y, 0x7FF0000000000000
  %minus = fneg float %y
  %z = select i1 %less, float %minus, float %x
  %whole = fptosi float %z to i32
  store atomic i32 %whole, ptr %slot release, align 4
  %next = add nuw nsw i32 %i, 1
  %done = icmp samesign uge i32 %next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !2

exit:
  %lanes = insertelement <2 x i32> splat (i32 3), i32 %n, i32 0
  %mixed = shufflevector <2 x i32> %lanes, <2 x i32> zeroinitializer, <3 x i32> <i32 3, i32 poison, i32 0>
  %lane = extractelement <3 x i32> %mixed, i64 2
  %both = insertvalue { i32, i1 } { i32 undef, i1 true }, i32 %lane, 0
  %first = extractvalue { i32, i1 } %both, 0
  %count = call i32 (ptr, ...) @printf(ptr nonnull @text, i32 %first, ptr null) #0
  call fastcc void %p()
  ret i32 %count

never:
  unreachable
}

declare float @llvm.fmuladd.f32(float, float, float)
declare i32 @printf(ptr, ...)

define void @g(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}

attributes #0 = { nounwind "key"="value" }
!llvm.ident = !{!1}
!0 = !{!3, !3, i64 0}
!1 = !{!"root"}
!2 = distinct !{!2}
!3 = !{!"float", !1, i64 0}
`;
