; A call is convergent if it or its callee says so, whatever else is said of it:
; `nosync` and `memory(none)` do not rule out an exchange among lanes. Lanes
; leave these loops at different times, so the calls must stay inside. The
; attributes of @multiply are those that LLVM infers.

; RUN: %{import} %s | dse-opt --memssa-licm | %{export} | FileCheck %s
; RUN: %{import} %s | dse-opt --memssa-opt | %{export} | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

define internal <4 x float> @multiply(float %x)
    convergent noinline nosync nounwind willreturn memory(none) {
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %x, float %x,
      <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  ret <4 x float> %r
}

; CHECK-LABEL: define <4 x float> @withBody
; CHECK:       phi
; CHECK:       call <4 x float> @multiply
; CHECK:       br i1
define <4 x float> @withBody(i32 %lane, float %x) convergent {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <4 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %part = call <4 x float> @multiply(float %x) convergent
  %more = fadd <4 x float> %sum, %part
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %lane
  br i1 %again, label %loop, label %exit
exit:
  ret <4 x float> %more
}

declare i32 @countActiveLanes() convergent nounwind willreturn memory(none)

; CHECK-LABEL: define i32 @declared
; CHECK:       phi
; CHECK:       call i32 @countActiveLanes
; CHECK:       br i1
define i32 @declared(i32 %lane) convergent {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %count = call i32 @countActiveLanes() memory(none)
  %more = add i32 %sum, %count
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %lane
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %more
}
