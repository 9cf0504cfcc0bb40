// RUN: dse-opt %s --memssa-dse --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @survivor
// CHECK-NEXT:    memref.store %arg2, %arg0[] {other.note = 2 : i64} : memref<i32> loc("second.c":2:1)
// CHECK-NEXT:    return
func.func @survivor(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {other.note = 1} : memref<i32> loc("first.c":1:1)
  memref.store %y, %a[] {other.note = 2} : memref<i32> loc("second.c":2:1)
  return
}

// CHECK-LABEL: func.func private @unreachable_block
// CHECK-NEXT:    return
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    memref.store
// CHECK-NEXT:    return
func.func private @unreachable_block(%a: memref<i32>, %x: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] : memref<i32>
  return
^never:
  memref.store %x, %a[] : memref<i32>
  return
}

#file = #llvm.di_file<"a.c" in "/">
#scope = #llvm.di_subprogram<scope = #file, name = "described", file = #file>
#variable = #llvm.di_local_variable<scope = #scope, name = "t">

llvm.func @opaque()

// Debug information neither reads nor captures.
// CHECK-LABEL: llvm.func @described
// CHECK-NEXT:    llvm.alloca
// CHECK-NEXT:    llvm.intr.dbg.declare
// CHECK-NEXT:    llvm.intr.dbg.value
// CHECK-NEXT:    llvm.call @opaque
llvm.func @described(%n: i32, %x: i32) {
  %t = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #variable = %t : !llvm.ptr
  llvm.store %x, %t : i32, !llvm.ptr
  llvm.intr.dbg.value #variable = %x : i32
  llvm.call @opaque() : () -> ()
  llvm.return
}
