// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A library takes the whole buffer, and would not learn where a strip starts.

!m = memref<1024x1024xf32>
#id = affine_map<(i, j) -> (i, j)>

// CHECK-LABEL: @f(
// CHECK:       memref.alloc() : memref<1024x1024xf32>
// CHECK-NOT:   scf.for
func.func @f(%in: !m {llvm.noalias}, %out: !m {llvm.noalias}) {
  %t = memref.alloc() : !m
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"],
                  library_call = "square"} ins(%in : !m) outs(%t : !m) {
  ^bb0(%x: f32, %y: f32):
    %square = arith.mulf %x, %x : f32
    linalg.yield %square : f32
  }
  linalg.add ins(%t, %out : !m, !m) outs(%out : !m)
  return
}
