// RUN: dse-opt %s --memssa-prepare-lowering | mlir-opt --convert-scf-to-openmp --convert-scf-to-cf | FileCheck %s
// convert-scf-to-openmp wraps the body in a memref.alloca_scope, which must keep one block.
// CHECK: omp.parallel

func.func @f(%a: memref<8x8xf32, strided<[16,2]>>, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %s = memref.subview %a[%i, 0][1, 8][1, 1] : memref<8x8xf32, strided<[16,2]>> to memref<8xf32, strided<[2], offset: ?>>
    %d = memref.subview %b[%i, 0][1, 8][1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: ?>>
    memref.copy %s, %d : memref<8xf32, strided<[2], offset: ?>> to memref<8xf32, strided<[1], offset: ?>>
  }
  return
}
