// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A loop that runs once is no cycle, so it has no header from which to look for
// writes to the halo, and its buffers have nothing to gain from a swap.

!grid = memref<32xf32>
!left = memref<30xf32, strided<[1]>>
!middle = memref<30xf32, strided<[1], offset: 1>>
!right = memref<30xf32, strided<[1], offset: 2>>

// CHECK-LABEL: @one_step(
// CHECK-NOT:   arith.select
// CHECK:       return
func.func @one_step(%x: !grid) -> !grid {
  %u = memref.alloc() : !grid
  linalg.exp ins(%x : !grid) outs(%u : !grid)
  %left = memref.subview %u[0] [30] [1] : !grid to !left
  %middle = memref.subview %u[1] [30] [1] : !grid to !middle
  %right = memref.subview %u[2] [30] [1] : !grid to !right
  affine.for %i = 0 to 1 {
    %t = memref.alloc() : memref<30xf32>
    linalg.add ins(%left, %right : !left, !right) outs(%t : memref<30xf32>)
    memref.copy %t, %middle : memref<30xf32> to !middle
  }
  return %u : !grid
}
