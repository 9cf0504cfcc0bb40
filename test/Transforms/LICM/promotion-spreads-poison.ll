; A load with one poison byte is poison as a whole. So a loop that may not store
; must not load a location and store it back unless its bytes are known to be
; defined, or were last written together. This loop never stores, and the
; function returns 7.

; RUN: %{import} %s | dse-opt --memssa-licm | %{export} | opt -S -O2 | FileCheck %s

; CHECK-LABEL: define {{.*}} @low_byte
; CHECK: ret i8 7

define i8 @low_byte(i32 %v) {
entry:
  %p = alloca i32
  store i32 poison, ptr %p
  store i8 7, ptr %p
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i32 %i, 9
  br i1 %hit, label %update, label %latch
update:
  %old = load i32, ptr %p
  %new = add i32 %old, %v
  store i32 %new, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, 4
  br i1 %again, label %loop, label %exit
exit:
  %low = load i8, ptr %p
  ret i8 %low
}
