; RUN: %{import} %s | dse-opt --memssa-opt | %{export} | FileCheck %s

; Copies and fills that must stay as they are written.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @produce(ptr captures(none)) nosync nounwind willreturn memory(argmem: write)
declare void @produce_or_throw(ptr captures(none)) nosync memory(argmem: write)
declare void @produce_from(ptr captures(none), ptr captures(none)) nosync nounwind willreturn memory(argmem: readwrite)
declare void @read(ptr noalias readonly captures(none))

; CHECK-LABEL: @move_after_unwinding_call(
; CHECK: alloca
; CHECK: load i64
; CHECK: store
define void @move_after_unwinding_call(ptr noalias %to) {
  %t = alloca i64, align 8
  call void @produce_or_throw(ptr %t)
  %v = load i64, ptr %t, align 8
  store i64 %v, ptr %to, align 8
  ret void
}

; CHECK-LABEL: @move_to_input_of_call(
; CHECK: alloca
; CHECK: load i64
; CHECK: store
define void @move_to_input_of_call(ptr noalias %to) {
  %t = alloca i64, align 8
  call void @produce_from(ptr %t, ptr %to)
  %v = load i64, ptr %t, align 8
  store i64 %v, ptr %to, align 8
  ret void
}

; CHECK-LABEL: @move_to_misaligned_target(
; CHECK: alloca
; CHECK: load i64
; CHECK: store
define void @move_to_misaligned_target(ptr noalias %to) {
  %t = alloca i64, align 8
  call void @produce(ptr %t)
  %v = load i64, ptr %t, align 8
  store i64 %v, ptr %to, align 1
  ret void
}

; CHECK-LABEL: @move_by_volatile_store(
; CHECK: alloca
; CHECK: load i64
; CHECK: store
define void @move_by_volatile_store(ptr noalias %to) {
  %t = alloca i64, align 8
  call void @produce(ptr %t)
  %v = load i64, ptr %t, align 8
  store volatile i64 %v, ptr %to, align 8
  ret void
}

; CHECK-LABEL: @move_by_atomic_store(
; CHECK: alloca
; CHECK: load i64
; CHECK: store
define void @move_by_atomic_store(ptr noalias %to) {
  %t = alloca i64, align 8
  call void @produce(ptr %t)
  %v = load i64, ptr %t, align 8
  store atomic i64 %v, ptr %to unordered, align 8
  ret void
}

; CHECK-LABEL: @source_changes(
; CHECK-NOT: memmove
; CHECK: ret void
define void @source_changes(ptr %a, ptr %b) {
  %t = alloca [40 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 40, i1 false)
  store i8 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 40, i1 false)
  ret void
}

; CHECK-LABEL: @swap(
; CHECK-NOT: memmove
; CHECK: ret void
define void @swap(ptr %a, ptr %b) {
  %t = alloca [40 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 40, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 40, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 40, i1 false)
  ret void
}

; CHECK-LABEL: @temporary_is_read_again(
; CHECK-NOT: memmove
; CHECK: ret void
define void @temporary_is_read_again(ptr %a, ptr %b, ptr %c) {
  %t = alloca [40 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 40, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 40, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %t, i64 40, i1 false)
  ret void
}

; CHECK-LABEL: @without_builtins(
; CHECK-NOT: memmove
; CHECK: ret void
define void @without_builtins(ptr %a, ptr %b) "no-builtins" {
  %t = alloca [40 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 40, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 40, i1 false)
  ret void
}

; CHECK-LABEL: @memmove(
; CHECK-NOT: llvm.memmove
; CHECK: ret void
define void @memmove(ptr %a, ptr %b) {
  %t = alloca [40 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 40, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 40, i1 false)
  ret void
}

; CHECK-LABEL: @argument_is_aligned_less(
; CHECK: call void @llvm.memcpy
define void @argument_is_aligned_less(ptr noalias align 4 %p) {
  %t = alloca [8 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %t, ptr %p, i64 8, i1 false)
  call void @read(ptr noalias readonly captures(none) %t)
  ret void
}

; CHECK-LABEL: @offset_from_aligned_argument(
; CHECK: call void @llvm.memcpy
define void @offset_from_aligned_argument(ptr noalias align 16 %p) {
  %t = alloca [8 x i8], align 8
  %q = getelementptr inbounds i8, ptr %p, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %t, ptr %q, i64 8, i1 false)
  call void @read(ptr noalias readonly captures(none) %t)
  ret void
}

; CHECK-LABEL: @two_variable_bytes(
; CHECK-NOT: memset
; CHECK: ret void
define void @two_variable_bytes(ptr %p, i8 %a, i8 %b) {
  store i8 %a, ptr %p
  %p1 = getelementptr inbounds i8, ptr %p, i64 1
  store i8 %a, ptr %p1
  %p2 = getelementptr inbounds i8, ptr %p, i64 2
  store i8 %b, ptr %p2
  %p3 = getelementptr inbounds i8, ptr %p, i64 3
  store i8 %b, ptr %p3
  ret void
}

; CHECK-LABEL: @few_variable_bytes(
; CHECK-NOT: memset
; CHECK: ret void
define void @few_variable_bytes(ptr %p, i8 %a) {
  store i8 %a, ptr %p
  %p1 = getelementptr inbounds i8, ptr %p, i64 1
  store i8 %a, ptr %p1
  %p2 = getelementptr inbounds i8, ptr %p, i64 2
  store i8 %a, ptr %p2
  ret void
}

; CHECK-LABEL: @wide_variable(
; CHECK-NOT: memset
; CHECK: ret void
define void @wide_variable(ptr %p, i16 %a) {
  store i16 %a, ptr %p
  %p1 = getelementptr inbounds i16, ptr %p, i64 1
  store i16 %a, ptr %p1
  %p2 = getelementptr inbounds i16, ptr %p, i64 2
  store i16 %a, ptr %p2
  %p3 = getelementptr inbounds i16, ptr %p, i64 3
  store i16 %a, ptr %p3
  ret void
}
