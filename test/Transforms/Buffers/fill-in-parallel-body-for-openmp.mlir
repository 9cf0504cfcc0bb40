// Upstream's lowering to OpenMP wraps the body of an scf.parallel in a
// memref.alloca_scope, in which no loop can be lowered. A copy directly in that
// body must not become a linalg.fill.

// RUN: dse-opt %s --memssa-opt --convert-linalg-to-loops --convert-scf-to-openmp --convert-scf-to-cf | FileCheck %s

// CHECK: omp.parallel

func.func @f(%out: memref<8x4xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloc() : memref<4xi32>
  linalg.fill ins(%v : i32) outs(%t : memref<4xi32>)
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    %r = memref.subview %out[%i,0][1,4][1,1] : memref<8x4xi32> to memref<4xi32, strided<[1], offset: ?>>
    memref.copy %t, %r : memref<4xi32> to memref<4xi32, strided<[1], offset: ?>>
  }
  return
}
