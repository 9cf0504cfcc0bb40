// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A view of a temporary need not mean the same on the other side of its copy.

// The target's address depends on a view of the temporary.
// CHECK-LABEL: @keep_view_that_locates_target(
// CHECK: memref.copy
func.func @keep_view_that_locates_target(%out: memref<16xf32>, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<8xf32>
  linalg.fill ins(%v : f32) outs(%t : memref<8xf32>)
  %s = memref.subview %t[0] [%n] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
  %w = arith.addf %v, %v : f32
  memref.store %w, %s[%c0] : memref<?xf32, strided<[1]>>
  %d = memref.dim %s, %c0 : memref<?xf32, strided<[1]>>
  %h = memref.subview %out[%d] [8] [1] : memref<16xf32> to memref<8xf32, strided<[1], offset: ?>>
  memref.copy %t, %h : memref<8xf32> to memref<8xf32, strided<[1], offset: ?>>
  return
}

// The same, where the view is of the temporary of another copy.
// CHECK-LABEL: @keep_view_below_its_new_source(
// CHECK: memref.store
// CHECK: return
func.func @keep_view_below_its_new_source(%n: index, %v: f32) -> (memref<16xf32>, memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %x = memref.alloc() : memref<16xf32>
  %y = memref.alloc() : memref<8xf32>
  %a = memref.alloc() : memref<8xf32>
  %b = memref.alloc() : memref<8xf32>
  %z = memref.subview %y[0] [8] [1] : memref<8xf32> to memref<8xf32, strided<[1]>>
  memref.store %v, %a[%c0] : memref<8xf32>
  memref.store %v, %b[%n] : memref<8xf32>
  %s = memref.subview %b[0] [%n] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
  memref.store %v, %s[%c0] : memref<?xf32, strided<[1]>>
  %d = memref.dim %s, %c0 : memref<?xf32, strided<[1]>>
  %h = memref.subview %x[%d] [8] [1] : memref<16xf32> to memref<8xf32, strided<[1], offset: ?>>
  memref.copy %a, %h : memref<8xf32> to memref<8xf32, strided<[1], offset: ?>>
  memref.copy %b, %z : memref<8xf32> to memref<8xf32, strided<[1]>>
  return %x, %y : memref<16xf32>, memref<8xf32>
}

// The second row of the target is not aligned.
// CHECK-LABEL: @keep_aligned_row(
// CHECK: memref.copy
func.func @keep_aligned_row(%v: vector<4xf32>) -> memref<2x5xf32> {
  %c0 = arith.constant 0 : index
  %out = memref.alloc() : memref<2x5xf32>
  %t = memref.alloca() {alignment = 16} : memref<2x4xf32>
  %row = memref.subview %t[1, 0] [1, 4] [1, 1] : memref<2x4xf32> to memref<4xf32, strided<[1], offset: 4>>
  vector.store %v, %row[%c0] {alignment = 16} : memref<4xf32, strided<[1], offset: 4>>, vector<4xf32>
  %h = memref.subview %out[0, 0] [2, 4] [1, 1] : memref<2x5xf32> to memref<2x4xf32, strided<[5, 1]>>
  memref.copy %t, %h : memref<2x4xf32> to memref<2x4xf32, strided<[5, 1]>>
  return %out : memref<2x5xf32>
}

// The store reaches both rows.
// CHECK-LABEL: @keep_broadcast(
// CHECK: memref.copy
func.func @keep_broadcast(%out: memref<2x4xf32>, %v: f32, %i: index) {
  %t = memref.alloca() : memref<4xf32>
  %b = memref.reinterpret_cast %t to offset: [0], sizes: [2, 4], strides: [0, 1] : memref<4xf32> to memref<2x4xf32, strided<[0, 1]>>
  memref.store %v, %b[%i, %i] : memref<2x4xf32, strided<[0, 1]>>
  memref.copy %b, %out : memref<2x4xf32, strided<[0, 1]>> to memref<2x4xf32>
  return
}
