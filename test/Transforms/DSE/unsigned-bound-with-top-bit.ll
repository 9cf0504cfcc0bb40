; In an unsigned test, a bound of -1 is the largest number. The loop does not
; end after one iteration, so its store reaches element 8 and must stay. The
; program prints 0, 0 and 1, and then @check ends it.

; RUN: %{import} %s | dse-opt --memssa-dse | %{export-and-run} | FileCheck %s --match-full-lines
; RUN: %{import} %s | dse-opt --memssa-opt | %{export-and-run} | FileCheck %s --match-full-lines

; CHECK:      0
; CHECK-NEXT: 0
; CHECK-NEXT: 1

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@format = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare void @exit(i32)

define void @check(i8 %byte, i64 %i) noinline {
  %wide = zext i8 %byte to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %wide)
  %enough = icmp eq i64 %i, 8
  br i1 %enough, label %stop, label %go
stop:
  call void @exit(i32 0)
  unreachable
go:
  ret void
}

define i32 @main() {
entry:
  %a = alloca [16 x i8]
  %watched = getelementptr i8, ptr %a, i64 8
  store i8 0, ptr %watched
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %p = getelementptr i8, ptr %a, i64 %i
  store i8 1, ptr %p
  %byte = load i8, ptr %watched
  call void @check(i8 %byte, i64 %i)
  %i.next = add i64 %i, 4
  %more = icmp ult i64 %i, -1
  br i1 %more, label %loop, label %done
done:
  ret i32 0
}
