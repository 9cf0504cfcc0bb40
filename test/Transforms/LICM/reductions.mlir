// RUN: dse-opt %s --memssa-opt | FileCheck %s
// RUN: dse-opt %s --memssa-opt --affine-parallelize=parallel-reductions \
// RUN:   | FileCheck %s --check-prefix=PARALLEL

// A promoted value is yielded once, so upstream still sees the reduction.

// CHECK:      affine.for {{.*}} iter_args(%{{[^,]*}}) -> (f32)
// PARALLEL:   affine.parallel {{.*}} reduce ("addf")
func.func @sum(%a: memref<64xf32>, %sum: memref<f32> {llvm.noalias}) {
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i] : memref<64xf32>
    %old = affine.load %sum[] : memref<f32>
    %new = arith.addf %old, %x : f32
    affine.store %new, %sum[] : memref<f32>
  }
  return
}
