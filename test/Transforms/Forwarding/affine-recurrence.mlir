// RUN: dse-opt %s --memssa-forward | FileCheck %s

// CHECK: %[[FIRST:.*]] = affine.load
// CHECK: affine.for {{.*}} iter_args(%[[LAST:.*]] = %[[FIRST]])
// CHECK-NEXT: %[[SUM:.*]] = arith.addf %[[LAST]], %[[LAST]]
// CHECK-NEXT: affine.store
// CHECK-NEXT: affine.yield %[[SUM]]
func.func @recurrence(%a: memref<64xf32>) {
  affine.for %i = 1 to 63 {
    %l = affine.load %a[%i - 1] : memref<64xf32>
    %s = arith.addf %l, %l : f32
    affine.store %s, %a[%i] : memref<64xf32>
  }
  return
}
