// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A copy whose sides cannot overlap says so.

// CHECK-LABEL: @distinct_objects
// CHECK-NEXT: "llvm.intr.memcpy"(%arg0, %arg1, %arg2) <{arg_attrs = [{llvm.align = 8
// CHECK-NEXT: return
llvm.func @distinct_objects(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr, %n: i64) {
  "llvm.intr.memmove"(%p, %q, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_arguments
// CHECK-NEXT: memmove
llvm.func @keep_arguments(%p: !llvm.ptr, %q: !llvm.ptr, %n: i64) {
  "llvm.intr.memmove"(%p, %q, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @distinct_bytes
// CHECK: memfx.copy disjoint
func.func @distinct_bytes(%p: !memfx.ptr) {
  %q = memfx.offset %p, 8
  memfx.copy %p to %q, 8
  return
}

// CHECK-LABEL: @keep_one_common_byte
// CHECK: memfx.copy %
func.func @keep_one_common_byte(%p: !memfx.ptr) {
  %q = memfx.offset %p, 8
  memfx.copy %p to %q, 9
  return
}

// CHECK-LABEL: llvm.func @memcpy
// CHECK-NEXT: memmove
llvm.func @memcpy(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr, %n: i64) -> !llvm.ptr {
  "llvm.intr.memmove"(%p, %q, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return %p : !llvm.ptr
}
