; A release fence hands over what was stored before it, even if the object
; escapes only later. If the loop never stores, a thread that acquires the
; pointer may read or write the first field, so no store to that field may be
; added after the loop.

; RUN: %{import} %s | dse-opt --memssa-licm | %{export} | FileCheck %s

; CHECK:      br i1
; CHECK:      store i32
; CHECK:      br i1
; CHECK-NOT:  store i32
; CHECK:      store atomic

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@slot = global ptr null
declare void @wait()

define void @f(i32 %k, i32 %n) {
entry:
  %p = alloca [2 x i32]
  store i32 1, ptr %p
  fence release
  %own = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %own
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %hit = icmp eq i32 %i, %k
  br i1 %hit, label %update, label %latch
update:
  %old = load i32, ptr %p
  %new = add i32 %old, %i
  store i32 %new, ptr %p
  br label %latch
latch:
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  store atomic ptr %p, ptr @slot monotonic, align 8
  call void @wait()
  ret void
}
