; A `noalias` result is disjoint from other objects, but a call that is not given
; it may still end it, as one that releases a whole arena does. So an access
; before such a call does not show that one after it is harmless: no load may be
; speculated there, and no store may sink there. The program prints 0 and 0.

; RUN: %{import} %s | dse-opt --memssa-licm | %{export-and-run} | FileCheck %s --match-full-lines
; RUN: %{import} %s | dse-opt --memssa-opt | %{export-and-run} | FileCheck %s --match-full-lines

; CHECK: load 0
; CHECK-NEXT: store 0

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

@load_format = private constant [10 x i8] c"load %ld\0A\00"
@store_format = private constant [11 x i8] c"store %ld\0A\00"
@arena = global ptr null

declare i32 @printf(ptr, ...)
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
declare i32 @munmap(ptr, i64)

; These two stand for another translation unit.
define noalias ptr @arena_allocate() noinline optnone {
  %page = call ptr @mmap(ptr null, i64 4096, i32 3, i32 34, i32 -1, i64 0)
  store ptr %page, ptr @arena
  ret ptr %page
}

define void @arena_release() noinline optnone {
  %page = load ptr, ptr @arena
  call i32 @munmap(ptr %page, i64 4096)
  ret void
}

define i64 @speculated(i64 %n, i1 %keeps) noinline {
entry:
  %p = call ptr @arena_allocate()
  %first = load i64, ptr %p
  br i1 %keeps, label %loop, label %release
release:
  call void @arena_release()
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ 0, %release ], [ %next, %latch ]
  %sum = phi i64 [ %first, %entry ], [ %first, %release ], [ %new, %latch ]
  br i1 %keeps, label %read, label %latch
read:
  %link = load ptr, ptr %p
  %bits = ptrtoint ptr %link to i64
  %more = add i64 %sum, %bits
  br label %latch
latch:
  %new = phi i64 [ %sum, %loop ], [ %more, %read ]
  %next = add i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i64 %new
}

define i64 @sunk(i64 %v, i1 %keeps, i1 %goes) noinline {
entry:
  %p = call ptr @arena_allocate()
  store i64 %v, ptr %p
  br i1 %keeps, label %join, label %release
release:
  call void @arena_release()
  br label %join
join:
  br i1 %goes, label %arm, label %exit
arm:
  br i1 %keeps, label %first, label %other
first:
  %a = load i32, ptr %p
  %wide = zext i32 %a to i64
  ret i64 %wide
other:
  br i1 %keeps, label %second, label %exit
second:
  %link = load ptr, ptr %p
  %bits = ptrtoint ptr %link to i64
  ret i64 %bits
exit:
  ret i64 0
}

define i32 @main() {
  %a = call i64 @speculated(i64 4, i1 false)
  call i32 (ptr, ...) @printf(ptr @load_format, i64 %a)
  %b = call i64 @sunk(i64 1, i1 false, i1 true)
  call i32 (ptr, ...) @printf(ptr @store_format, i64 %b)
  ret i32 0
}
