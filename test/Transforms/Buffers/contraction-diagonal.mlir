// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A strip of rows does not start at the column where its diagonal does.

// CHECK:     memref.alloc() : memref<1024x1024xf32>
// CHECK-NOT: scf.for
!m = memref<1024x1024xf32>
func.func @keep(%a: !m {llvm.noalias}, %b: !m {llvm.noalias}) {
  %t = memref.alloc() : !m
  linalg.abs ins(%a : !m) outs(%t : !m)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, i)>, affine_map<(i, j) -> (i, j)>],
                  iterator_types = ["parallel", "parallel"]} ins(%t : !m) outs(%b : !m) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}
