// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// An op reads copies of what it overwrites.

!m = memref<30xf32>
!padded = memref<32xf32>
!left = memref<30xf32, strided<[1]>>
!middle = memref<30xf32, strided<[1], offset: 1>>
!right = memref<30xf32, strided<[1], offset: 2>>

// CHECK-LABEL: @aside(
// CHECK-NOT:   memref.copy
// CHECK:       linalg.add {{.*}} outs(%[[T:.*]] :
// CHECK-NEXT:  memref.copy %[[T]],
func.func @aside(%u: !padded, %v: f32) {
  %left = memref.subview %u[0] [30] [1] : !padded to !left
  %middle = memref.subview %u[1] [30] [1] : !padded to !middle
  %right = memref.subview %u[2] [30] [1] : !padded to !right
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  memref.copy %left, %a : !left to !m
  memref.copy %right, %b : !right to !m
  linalg.add ins(%a, %b : !m, !m) outs(%middle : !middle)
  return
}

// CHECK-LABEL: @keep_if_the_grid_changes(
// CHECK-COUNT-2: memref.copy
// CHECK:       linalg.add
func.func @keep_if_the_grid_changes(%u: !padded, %v: f32) {
  %left = memref.subview %u[0] [30] [1] : !padded to !left
  %middle = memref.subview %u[1] [30] [1] : !padded to !middle
  %right = memref.subview %u[2] [30] [1] : !padded to !right
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  memref.copy %left, %a : !left to !m
  memref.copy %right, %b : !right to !m
  affine.store %v, %u[5] : !padded
  linalg.add ins(%a, %b : !m, !m) outs(%middle : !middle)
  return
}

// CHECK-LABEL: @in_step(
// CHECK-NEXT:  linalg.exp ins(%arg0 {{.*}} outs(%arg0
// CHECK-NEXT:  return
func.func @in_step(%u: !m) {
  %t = memref.alloc() : !m
  memref.copy %u, %t : !m to !m
  linalg.exp ins(%t : !m) outs(%u : !m)
  return
}

// CHECK-LABEL: @keep_if_out_of_step(
// CHECK:       memref.copy
func.func @keep_if_out_of_step(%u: memref<4x4xf32>) {
  %t = memref.alloc() : memref<4x4xf32>
  memref.copy %u, %t : memref<4x4xf32> to memref<4x4xf32>
  linalg.transpose ins(%t : memref<4x4xf32>) outs(%u : memref<4x4xf32>) permutation = [1, 0]
  return
}
