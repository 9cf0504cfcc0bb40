; A store to a dynamic `alloca` must not sink past a `stackrestore`, as its bytes
; may then belong to a later one. The arm that holds the reads of `%old` runs
; after the restore too, though it then skips them. The program prints 7.

; RUN: %{import} %s | dse-opt --memssa-licm | %{export-and-run} | FileCheck %s --match-full-lines
; RUN: %{import} %s | dse-opt --memssa-opt | %{export-and-run} | FileCheck %s --match-full-lines

; CHECK: 7

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define internal i32 @get(ptr %p) noinline {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @run(i64 %n, i1 %gone, i1 %go) noinline {
entry:
  %mark = call ptr @llvm.stacksave()
  %old = alloca i32, i64 %n
  store i32 1, ptr %old
  br i1 %gone, label %release, label %join
release:
  call void @llvm.stackrestore(ptr %mark)
  br label %join
join:
  %new = alloca i32, i64 %n
  store volatile i32 7, ptr %new
  br i1 %go, label %arm, label %exit
arm:
  br i1 %gone, label %other, label %first
first:
  %a = call i32 @get(ptr %old)
  ret i32 %a
other:
  br i1 %go, label %exit, label %second
second:
  %b = call i32 @get(ptr %old)
  ret i32 %b
exit:
  %v = load volatile i32, ptr %new
  ret i32 %v
}

define i32 @main() {
  %r = call i32 @run(i64 4, i1 true, i1 true)
  call i32 (ptr, ...) @printf(ptr @format, i32 %r)
  ret i32 0
}
