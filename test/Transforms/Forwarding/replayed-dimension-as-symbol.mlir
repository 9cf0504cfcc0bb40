// RUN: dse-opt %s --memssa-forward | FileCheck %s
// RUN: dse-opt %s --memssa-opt | FileCheck %s

// The address of a load that is repeated before a loop takes the loop's lower
// bound for its counter. If that bound is an affine dimension, it must not
// become a symbol of a copied `affine.apply`.

// CHECK-LABEL: @recurrence(
func.func @recurrence(%a: memref<20xf32>) {
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  affine.for %i = 1 to 8 {
    scf.for %j = %i to %c20 step %c1 {
      %k = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%j]
      %v = memref.load %a[%k] : memref<20xf32>
      %w = arith.addf %v, %v : f32
      memref.store %w, %a[%j] : memref<20xf32>
    }
  }
  return
}
