// RUN: dse-opt %s --memssa-forward | FileCheck %s --implicit-check-not=.load

// A load of a copy takes what the source held when it was copied.

// CHECK-LABEL: @forward_through_two_copies(
// CHECK:       return %arg2
func.func @forward_through_two_copies(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  affine.store %x, %a[3] : memref<8xi32>
  memref.copy %a, %t : memref<8xi32> to memref<8xi32>
  affine.store %y, %a[3] : memref<8xi32>
  memref.copy %t, %b : memref<8xi32> to memref<8xi32>
  %v = affine.load %b[3] : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: @keep_if_stored_only_after_copy(
// CHECK:       affine.load
func.func @keep_if_stored_only_after_copy(%a: memref<8xi32>, %x: i32) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  memref.copy %a, %t : memref<8xi32> to memref<8xi32>
  affine.store %x, %a[3] : memref<8xi32>
  %v = affine.load %t[3] : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: @forward_through_overlapping_move(
// CHECK:       llvm.return %arg1
llvm.func @forward_through_overlapping_move(%p: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  %size = llvm.mlir.constant(8 : i64) : i64
  %q = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.store %y, %q : i32, !llvm.ptr
  "llvm.intr.memmove"(%q, %p, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %v = llvm.load %q : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @keep_if_copy_is_too_short(
// CHECK:       llvm.load
llvm.func @keep_if_copy_is_too_short(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) -> i32 {
  %size = llvm.mlir.constant(3 : i64) : i64
  llvm.store %x, %p : i32, !llvm.ptr
  "llvm.intr.memcpy"(%q, %p, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %v = llvm.load %q : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @keep_after_transposing_copy(
// CHECK:       affine.load
func.func @keep_after_transposing_copy(%a: memref<2x2xi32>, %x: i32) -> i32 {
  %t = memref.alloca() : memref<2x2xi32>
  affine.store %x, %a[0, 1] : memref<2x2xi32>
  %flipped = memref.transpose %a (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  memref.copy %flipped, %t : memref<2x2xi32, strided<[1, 2]>> to memref<2x2xi32>
  %v = affine.load %t[0, 1] : memref<2x2xi32>
  return %v : i32
}
