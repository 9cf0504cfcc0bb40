// An array of structs in `llvm.mlir.constant` may hold the address of a global,
// which is then neither hidden nor unread. @main returns 7.

// RUN: dse-opt %s --memssa-opt | FileCheck %s

// CHECK-LABEL: llvm.func @main
// CHECK: llvm.store

llvm.mlir.global internal @g(1 : i32) : i32
llvm.func @main() -> i32 {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %c = llvm.mlir.constant(7 : i32) : i32
  llvm.store %c, %g : i32, !llvm.ptr
  %t = llvm.mlir.constant([[@g]]) : !llvm.array<1 x struct<(ptr)>>
  %p = llvm.extractvalue %t[0, 0] : !llvm.array<1 x struct<(ptr)>>
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
