// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

llvm.func @use(!llvm.ptr {llvm.nocapture})
llvm.func @check(i1)

// If %c holds, the target's slot may be another variable's by now.
// CHECK-LABEL: @keep_if_target_may_have_ended
// CHECK: llvm.intr.memcpy
llvm.func @keep_if_target_may_have_ended(%c: i1, %x: i64) {
  %n = llvm.mlir.constant(8 : i64) : i64
  %target = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %target : !llvm.ptr
  llvm.cond_br %c, ^end, ^fill
^end:
  llvm.intr.lifetime.end %target : !llvm.ptr
  llvm.br ^fill
^fill:
  llvm.store %x, %t : i64, !llvm.ptr
  llvm.call @check(%c) : (i1) -> ()
  "llvm.intr.memcpy"(%target, %t, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @use(%target) : (!llvm.ptr) -> ()
  llvm.return
}
