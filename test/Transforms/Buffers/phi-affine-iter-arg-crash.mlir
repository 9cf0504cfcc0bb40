// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// The iteration argument of an affine.for is no allocation, and may be unused.

// CHECK-LABEL: func.func @f
// CHECK: return
func.func @f(%in: memref<64xi32>, %x: i32, %i: index, %n: index) -> i32 {
  %r = affine.for %k = 0 to %n iter_args(%old = %in) -> memref<64xi32> {
    %t = memref.alloc() : memref<64xi32>
    linalg.fill ins(%x : i32) outs(%t : memref<64xi32>)
    affine.yield %t : memref<64xi32>
  }
  %v = memref.load %r[%i] : memref<64xi32>
  return %v : i32
}
