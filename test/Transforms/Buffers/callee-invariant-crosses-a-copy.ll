; A callee may promise that what its argument points to stays the same, by
; `invariant.group` or `invariant.start`. That holds of a temporary, but not of
; the source that it was copied from, so the callee must not be given the source.
; Once LLVM inlines it, the second value would be taken for the first. Both
; functions return 3.

; RUN: %{import} %s | dse-opt --memssa-copy-opt | %{export} | opt -O2 | lli -O0 | FileCheck %s --match-full-lines
; RUN: %{import} %s | dse-opt --memssa-opt | %{export} | opt -O2 | lli -O0 | FileCheck %s --match-full-lines

; CHECK:      3
; CHECK-NEXT: 3

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define internal i32 @start(ptr %p) alwaysinline {
  %m = call ptr @llvm.invariant.start.p0(i64 4, ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}

define internal i32 @group(ptr %p) alwaysinline {
  %v = load i32, ptr %p, !invariant.group !{}
  ret i32 %v
}

define i32 @byGroup() noinline {
  %x = alloca [4 x i32], align 4
  %t = alloca [4 x i32], align 4
  %u = alloca [4 x i32], align 4
  call void @set(ptr %x, i32 1)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %x, i64 16, i1 false)
  %a = call i32 @group(ptr %t)
  call void @set(ptr %x, i32 2)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %u, ptr align 4 %x, i64 16, i1 false)
  %b = call i32 @group(ptr %u)
  %s = add i32 %a, %b
  ret i32 %s
}

define i32 @byMarker() noinline {
  %x = alloca [4 x i32], align 4
  %t = alloca [4 x i32], align 4
  call void @set(ptr %x, i32 1)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %x, i64 16, i1 false)
  %a = call i32 @start(ptr %t)
  call void @set(ptr %x, i32 2)
  %b = load i32, ptr %x
  %s = add i32 %a, %b
  ret i32 %s
}

define weak void @set(ptr captures(none) %p, i32 %v) noinline {
  store i32 %v, ptr %p
  ret void
}

define i32 @main() {
  %a = call i32 @byGroup()
  call i32 (ptr, ...) @printf(ptr @format, i32 %a)
  %b = call i32 @byMarker()
  call i32 (ptr, ...) @printf(ptr @format, i32 %b)
  ret i32 0
}
