// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// The op that writes the next grid may read the old one only through its
// inputs, since its output moves to the other buffer. Here it reads its output,
// and an input that the payload ignores does not account for that read.

!m = memref<30xf32>
!padded = memref<32xf32>
!left = memref<30xf32, strided<[1]>>
!middle = memref<30xf32, strided<[1], offset: 1>>
#id = affine_map<(i) -> (i)>

// CHECK-LABEL: @accumulate(
// CHECK-NOT:   arith.select
// CHECK:       return
func.func @accumulate(%x: !m, %n: index, %v: f32) -> !m {
  %u = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  %p = memref.alloc() : !padded
  %left = memref.subview %p[0] [30] [1] : !padded to !left
  %middle = memref.subview %p[1] [30] [1] : !padded to !middle
  affine.for %i = 0 to %n {
    linalg.fill ins(%v : f32) outs(%p : !padded)
    memref.copy %u, %middle : !m to !middle
    linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
        ins(%u, %left : !m, !left) outs(%u : !m) {
    ^bb0(%unused: f32, %neighbour: f32, %old: f32):
      %sum = arith.addf %neighbour, %old : f32
      linalg.yield %sum : f32
    }
  }
  memref.dealloc %p : !padded
  return %u : !m
}
