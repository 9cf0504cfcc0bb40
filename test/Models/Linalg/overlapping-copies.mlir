// RUN: dse-opt %s --memssa-dse | FileCheck %s

// Where its sides overlap, a copy by loops passes on what it has just written.

// CHECK-LABEL: func @keep_all_of_overlapping_copy
// CHECK: memref.store
// CHECK: linalg.copy ins(%{{.*}} : memref<3xi32
func.func @keep_all_of_overlapping_copy(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %a = memref.alloca() : memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  %lo = memref.subview %a[0][3][1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %hi = memref.subview %a[1][3][1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.copy ins(%lo : memref<3xi32, strided<[1]>>) outs(%hi : memref<3xi32, strided<[1], offset: 1>>)
  %r = memref.load %a[%c3] : memref<4xi32>
  return %r : i32
}
