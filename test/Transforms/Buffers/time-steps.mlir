// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// Two grids swap roles in place of a copy in each step.

!m = memref<32xf32>
!inner = memref<30xf32>
!left = memref<30xf32, strided<[1]>>
!middle = memref<30xf32, strided<[1], offset: 1>>
func.func private @keep(!m)

// CHECK-LABEL: @swap(
// CHECK:       %[[A:.*]] = memref.alloc() : memref<32xf32>
// CHECK:       %[[B:.*]] = memref.alloc() : memref<32xf32>
// CHECK:       memref.copy %[[A]], %[[B]]
// CHECK:       %[[ODD:.*]]:2 = affine.for
// CHECK-NOT:   memref.copy
// CHECK:       %[[LAST:.*]] = arith.select %[[ODD]]#0, %[[B]], %[[A]]
// CHECK-NEXT:  %[[SPARE:.*]] = arith.select %[[ODD]]#1, %[[B]], %[[A]]
// CHECK-NEXT:  memref.dealloc %[[SPARE]]
// CHECK-NEXT:  return %[[LAST]]
func.func @swap(%x: !m, %n: index, %v: f32) -> !m {
  %u = memref.alloc() : !m
  %t = memref.alloc() : !inner
  linalg.exp ins(%x : !m) outs(%u : !m)
  %left = memref.subview %u[0] [30] [1] : !m to !left
  %middle = memref.subview %u[1] [30] [1] : !m to !middle
  affine.for %i = 0 to %n {
    linalg.add ins(%left, %middle : !left, !middle) outs(%t : !inner)
    memref.copy %t, %middle : !inner to !middle
  }
  memref.dealloc %t : !inner
  return %u : !m
}

// CHECK-LABEL: @keep_if_halo_changes(
// CHECK:       affine.for
// CHECK:       memref.copy
func.func @keep_if_halo_changes(%x: !m, %n: index, %v: f32) -> !m {
  %u = memref.alloc() : !m
  %t = memref.alloc() : !inner
  linalg.exp ins(%x : !m) outs(%u : !m)
  %left = memref.subview %u[0] [30] [1] : !m to !left
  %middle = memref.subview %u[1] [30] [1] : !m to !middle
  affine.for %i = 0 to %n {
    linalg.add ins(%left, %middle : !left, !middle) outs(%t : !inner)
    memref.copy %t, %middle : !inner to !middle
    affine.store %v, %u[0] : !m
  }
  memref.dealloc %t : !inner
  return %u : !m
}

// CHECK-LABEL: @keep_if_captured(
// CHECK:       affine.for
// CHECK:       memref.copy
func.func @keep_if_captured(%x: !m, %n: index, %v: f32) -> !m {
  %u = memref.alloc() : !m
  %t = memref.alloc() : !inner
  linalg.exp ins(%x : !m) outs(%u : !m)
  call @keep(%u) : (!m) -> ()
  %left = memref.subview %u[0] [30] [1] : !m to !left
  %middle = memref.subview %u[1] [30] [1] : !m to !middle
  affine.for %i = 0 to %n {
    linalg.add ins(%left, %middle : !left, !middle) outs(%t : !inner)
    memref.copy %t, %middle : !inner to !middle
  }
  memref.dealloc %t : !inner
  return %u : !m
}
