// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A view may be cloned only if upstream infers the same dropped dimensions for
// the clone. Otherwise its strides do not fit and it fails to verify.

// CHECK-LABEL: func.func @dropped_dimension
func.func @dropped_dimension(%a: memref<2x4x2xi32, strided<[?, 1, ?]>>, %j: index) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<2x4x2xi32>
  memref.copy %a, %t : memref<2x4x2xi32, strided<[?, 1, ?]>> to memref<2x4x2xi32>
  %v = memref.subview %t[0, 0, 0] [1, 4, 1] [1, 1, 1] : memref<2x4x2xi32> to memref<1x4xi32, strided<[8, 2]>>
  %r = memref.load %v[%c0, %j] : memref<1x4xi32, strided<[8, 2]>>
  return %r : i32
}
