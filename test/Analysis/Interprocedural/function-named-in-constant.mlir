// An array of structs in `llvm.mlir.constant` may hold the address of a symbol.
// That is a use like `llvm.mlir.addressof`: @f has a caller that passes one
// object twice. @main returns 7.

// RUN: dse-opt %s --memssa-opt | FileCheck %s

// CHECK-LABEL: llvm.func internal @f
// CHECK: %[[V:.*]] = llvm.load
// CHECK-NEXT: llvm.return %[[V]]

llvm.func internal @f(%a: !llvm.ptr, %b: !llvm.ptr) -> i32 attributes {sym_visibility = "private"} {
  %c = llvm.mlir.constant(1 : i32) : i32
  %d = llvm.mlir.constant(7 : i32) : i32
  llvm.store %c, %a : i32, !llvm.ptr
  llvm.store %d, %b : i32, !llvm.ptr
  %v = llvm.load %a : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @main() -> i32 {
  %c = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %c x i32 : (i32) -> !llvm.ptr
  %b = llvm.alloca %c x i32 : (i32) -> !llvm.ptr
  %x = llvm.call @f(%a, %b) : (!llvm.ptr, !llvm.ptr) -> i32
  %t = llvm.mlir.constant([[@f]]) : !llvm.array<1 x struct<(ptr)>>
  %f = llvm.extractvalue %t[0, 0] : !llvm.array<1 x struct<(ptr)>>
  %y = llvm.call %f(%a, %a) : !llvm.ptr, (!llvm.ptr, !llvm.ptr) -> i32
  llvm.return %y : i32
}
