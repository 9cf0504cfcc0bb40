// RUN: dse-opt %s --memssa-dse | FileCheck %s
// RUN: %check-dse %s

// A fill or copy shrinks to the box around its live elements.

// CHECK-LABEL: @remove_padded_interior
// CHECK: %[[PAD:.*]] = memref.subview %{{.*}}[0, 6] [4, 2] [1, 1]
// CHECK-NEXT: linalg.fill {expect.live} {{.*}} outs(%[[PAD]] :
func.func @remove_padded_interior(%in: memref<4x6xi32>, %x: i32) -> memref<4x8xi32> {
  %t = memref.alloc() : memref<4x8xi32>
  linalg.fill {expect.live} ins(%x : i32) outs(%t : memref<4x8xi32>)
  %body = memref.subview %t[0, 0][4, 6][1, 1] : memref<4x8xi32> to memref<4x6xi32, strided<[8, 1]>>
  memref.copy %in, %body : memref<4x6xi32> to memref<4x6xi32, strided<[8, 1]>>
  return %t : memref<4x8xi32>
}

// CHECK-LABEL: @keep_fill_with_live_border
// CHECK: linalg.fill {expect.live} {{.*}} : memref<4x4xi32>)
func.func @keep_fill_with_live_border(%in: memref<2x2xi32>, %x: i32) -> memref<4x4xi32> {
  %t = memref.alloc() : memref<4x4xi32>
  linalg.fill {expect.live} ins(%x : i32) outs(%t : memref<4x4xi32>)
  %body = memref.subview %t[1, 1][2, 2][1, 1] : memref<4x4xi32> to memref<2x2xi32, strided<[4, 1], offset: 5>>
  memref.copy %in, %body : memref<2x2xi32> to memref<2x2xi32, strided<[4, 1], offset: 5>>
  return %t : memref<4x4xi32>
}

// CHECK-LABEL: @remove_ends_of_copy
// CHECK: %[[FROM:.*]] = memref.subview %arg0[1, 3] [2, 2] [1, 1]
// CHECK-NEXT: %[[TO:.*]] = memref.subview %alloca[1, 3] [2, 2] [1, 1]
// CHECK-NEXT: linalg.copy {expect.live} ins(%[[FROM]] : {{.*}} outs(%[[TO]] :
func.func @remove_ends_of_copy(%in: memref<4x8xi32>) -> vector<2x2xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloca() : memref<4x8xi32>
  linalg.copy {expect.live} ins(%in : memref<4x8xi32>) outs(%t : memref<4x8xi32>)
  %r = vector.load %t[%c1, %c3] : memref<4x8xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// CHECK-LABEL: @remove_only_rows_of_contiguous_copy
// CHECK: %[[FROM:.*]] = memref.subview %arg0[1, 0] [2, 8] [1, 1]
// CHECK-NEXT: %[[TO:.*]] = memref.subview %alloca[1, 0] [2, 8] [1, 1]
// CHECK-NEXT: memref.copy %[[FROM]], %[[TO]] {expect.live}
func.func @remove_only_rows_of_contiguous_copy(%in: memref<4x8xi32>) -> vector<2x2xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloca() : memref<4x8xi32>
  memref.copy %in, %t {expect.live} : memref<4x8xi32> to memref<4x8xi32>
  %r = vector.load %t[%c1, %c3] : memref<4x8xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}
