// RUN: dse-opt %s --memssa-opt | FileCheck %s
// RUN: dse-opt %s --memssa-infer-effects | dse-opt --pass-pipeline='builtin.module(llvm.func(memssa-copy-opt))' | FileCheck %s

// The callee could tell the global from a copy of it.
// CHECK-LABEL: @keep_copy_for_recursive_call
// CHECK: %[[T:.*]] = llvm.alloca
// CHECK: llvm.call @keep_copy_for_recursive_call(%[[T]],
llvm.mlir.global @g(1 : i64) : i64
llvm.func @keep_copy_for_recursive_call(%a: !llvm.ptr, %c: i1) -> i8 {
  %n = llvm.mlir.constant(8 : i64) : i64
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %t = llvm.alloca %n x i8 {alignment = 1} : (i64) -> !llvm.ptr
  llvm.cond_br %c, ^again, ^done
^again:
  %f = llvm.mlir.constant(false) : i1
  "llvm.intr.memcpy"(%t, %g, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.call @keep_copy_for_recursive_call(%t, %f) : (!llvm.ptr, i1) -> i8
  llvm.return %r : i8
^done:
  %x = llvm.load %a : !llvm.ptr -> i8
  %e = llvm.icmp "eq" %a, %g : !llvm.ptr
  %z = llvm.zext %e : i1 to i8
  %s = llvm.add %x, %z : i8
  llvm.return %s : i8
}
