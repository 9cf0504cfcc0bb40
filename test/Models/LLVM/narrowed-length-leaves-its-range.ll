; A `range` on the length of a fill or copy is a promise about the old length.
; Narrowing must drop it: a length outside it is poison, which `noundef` makes
; undefined behaviour.

; RUN: %{import} %s | dse-opt --memssa-dse | %{export} | FileCheck %s

; CHECK-LABEL: define void @fill
; CHECK: call void @llvm.memset
; CHECK-NOT: range(i64 32, 65) 24
; CHECK: ret void
define void @fill(ptr %p, i64 %v) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 noundef range(i64 32, 65) 32, i1 false)
  store i64 %v, ptr %p
  ret void
}

; CHECK-LABEL: define void @copy
; CHECK: call void @llvm.memcpy
; CHECK-NOT: range(i64 32, 65) 24
; CHECK: ret void
define void @copy(ptr %p, ptr %q, i64 %v) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 noundef range(i64 32, 65) 32, i1 false)
  %last = getelementptr i8, ptr %p, i64 24
  store i64 %v, ptr %last
  ret void
}
