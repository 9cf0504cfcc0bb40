// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A copy follows a negative stride, but a load is lowered with `nuw`. The step
// may be an operand, or show only in a `reinterpret_cast`.

// CHECK-LABEL: func.func @step_operand
// CHECK: memref.copy
// CHECK: memref.load %alloca
func.func @step_operand(%a: memref<4xi32>, %j: index) -> i32 {
  %back = arith.constant -1 : index
  %t = memref.alloca() : memref<4xi32>
  %v = memref.subview %a[3] [4] [%back] : memref<4xi32> to memref<4xi32, strided<[?], offset: 3>>
  memref.copy %v, %t : memref<4xi32, strided<[?], offset: 3>> to memref<4xi32>
  %r = memref.load %t[%j] : memref<4xi32>
  return %r : i32
}

// CHECK-LABEL: func.func @reinterpreted
// CHECK: memref.copy
// CHECK: memref.load %alloca
func.func @reinterpreted(%a: memref<4xi32>, %j: index) -> i32 {
  %t = memref.alloca() : memref<4xi32>
  %v = memref.reinterpret_cast %a to offset: [3], sizes: [4], strides: [-1] : memref<4xi32> to memref<4xi32, strided<[?], offset: 3>>
  memref.copy %v, %t : memref<4xi32, strided<[?], offset: 3>> to memref<4xi32>
  %r = memref.load %t[%j] : memref<4xi32>
  return %r : i32
}
