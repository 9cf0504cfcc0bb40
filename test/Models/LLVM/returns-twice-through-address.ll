; A call whose type is not its callee's goes through the callee's address, and
; the import drops `returns_twice` from the call. The callee's own attribute
; still holds, whatever its name: when `save` returns again, `%p` holds 1.

; RUN: %{import} %s | dse-opt --memssa-dse | FileCheck %s
; RUN: %{import} %s | dse-opt --memssa-opt | FileCheck %s

declare i32 @save() returns_twice
declare void @resume(ptr)

; CHECK-LABEL: llvm.func @run
; CHECK: llvm.cond_br
; CHECK: llvm.store
; CHECK: llvm.call @resume
; CHECK: llvm.load
define i32 @run(ptr %context) {
entry:
  %p = alloca i32
  store i32 0, ptr %p
  %r = call i32 @save(ptr %context) returns_twice
  %first = icmp eq i32 %r, 0
  br i1 %first, label %jump, label %back
jump:
  store i32 1, ptr %p
  call void @resume(ptr %context)
  unreachable
back:
  %v = load i32, ptr %p
  ret i32 %v
}
