// RUN: dse-opt %s --memssa-forward | FileCheck %s

// For an i32 without an entry, MLIR's DataLayout takes the widest integer entry,
// here that of i8. LLVM keeps its default of four bytes, so field 1 is bytes
// 4 to 7, not 1 to 4, and overwrites byte 5.

// CHECK-LABEL: llvm.func @f
// CHECK: %[[V:.*]] = llvm.{{load|trunc}}
// CHECK: llvm.return %[[V]]
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<8> : vector<2xi64>, "dlti.endianness" = "little">} {
llvm.func @f(%p: !llvm.ptr, %a: i8, %b: i32) -> i8 {
  %q = llvm.getelementptr %p[5] : (!llvm.ptr) -> !llvm.ptr, i8
  %f = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  llvm.store %a, %q : i8, !llvm.ptr
  llvm.store %b, %f : i32, !llvm.ptr
  %v = llvm.load %q : !llvm.ptr -> i8
  llvm.return %v : i8
}}
