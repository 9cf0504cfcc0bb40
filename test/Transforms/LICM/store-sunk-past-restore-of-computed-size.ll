; An `alloca` is in the fixed frame only if its count is a constant operand. A
; count that merely works out to a constant still takes the stack at run time,
; so a store to it must not sink past a `stackrestore`. The program prints 7.

; RUN: %{import} %s | dse-opt --memssa-licm | %{export-and-run} | FileCheck %s --match-full-lines
; An `inalloca` object is outside the fixed frame too.
; RUN: sed 's/alloca i32, i64 .count/alloca inalloca [4 x i32]/' %s | %{import} | dse-opt --memssa-licm | %{export-and-run} | FileCheck %s --match-full-lines

; CHECK: 7

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define i32 @run(i64 %n, i64 %trips) noinline {
entry:
  %mark = call ptr @llvm.stacksave()
  %end = add nsw i64 %n, 4
  %count = sub nsw i64 %end, %n
  %old = alloca i32, i64 %count
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %low = trunc i64 %i to i32
  store i32 %low, ptr %old
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %trips
  br i1 %done, label %release, label %latch
release:
  call void @llvm.stackrestore(ptr %mark)
  br label %latch
latch:
  %new = alloca i32, i64 %n
  store volatile i32 7, ptr %new
  br i1 %done, label %exit, label %loop
exit:
  %v = load volatile i32, ptr %new
  ret i32 %v
}

define i32 @main() {
  %r = call i32 @run(i64 4, i64 3)
  call i32 (ptr, ...) @printf(ptr @format, i32 %r)
  ret i32 0
}
