// RUN: dse-opt --memssa-dse %s | FileCheck %s

// Without a layout, both i32 and i64 pass for `size_t`. A `malloc` can become a
// `calloc` that is already declared only if the two agree on it.

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @calloc(i32, i32) -> !llvm.ptr

// CHECK-LABEL: llvm.func @cleared
// CHECK: llvm.call @malloc
// CHECK: llvm.intr.memset
llvm.func @cleared(%n: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %zero, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}
