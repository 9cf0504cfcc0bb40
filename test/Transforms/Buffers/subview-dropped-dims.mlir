// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// Upstream infers which unit dimension a subview drops from the strides in its
// types. On a source whose strides are all dynamic it takes the first one, so
// a clone of this view reads a[0][0][j] after --fold-memref-alias-ops, and
// --expand-strided-metadata fails on it.

// CHECK-LABEL: func.func @dropped_dimension
// CHECK-NOT: memref.subview %arg0{{.*}} to memref<1x4xi32
// CHECK: return
func.func @dropped_dimension(%a: memref<2x4x2xi32, strided<[?, ?, ?], offset: ?>>, %j: index) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<2x4x2xi32>
  memref.copy %a, %t : memref<2x4x2xi32, strided<[?, ?, ?], offset: ?>> to memref<2x4x2xi32>
  %v = memref.subview %t[0, 0, 0] [1, 4, 1] [1, 1, 1] : memref<2x4x2xi32> to memref<1x4xi32, strided<[8, 2]>>
  %r = memref.load %v[%c0, %j] : memref<1x4xi32, strided<[8, 2]>>
  return %r : i32
}
