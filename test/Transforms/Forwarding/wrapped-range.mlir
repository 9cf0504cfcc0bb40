// RUN: dse-opt %s --memssa-forward | FileCheck %s

// A range attribute may wrap, as in LLVM: [5, 2) is all but 2, 3 and 4, and so
// holds 0. Upstream passes it on as smin = 5, smax = 2, which are no bounds.

// CHECK-LABEL: func @wrapped
// CHECK: %[[V:.*]] = memref.load
// CHECK: return %[[V]]
func.func @wrapped(%m: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %t = nvvm.read.ptx.sreg.tid.x range <i32, 5, 2> : i32
  %j = arith.index_cast %t : i32 to index
  memref.store %one, %m[%c0] : memref<?xi32>
  memref.store %two, %m[%j] : memref<?xi32>
  %v = memref.load %m[%c0] : memref<?xi32>
  return %v : i32
}
