// RUN: dse-opt %s --split-input-file --memssa-forward | FileCheck %s
// RUN: dse-opt %s --split-input-file --memssa-opt | FileCheck %s

// A symbol of `affine.apply` may be any index but an affine dimension. So a
// value that reaches such a symbol, directly or through another `affine.apply`,
// must not be replaced by the counter of an affine loop.

// CHECK-LABEL: @direct(
func.func @direct(%m: memref<index>, %out: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    memref.store %i, %m[] : memref<index>
    %v = memref.load %m[] : memref<index>
    %k = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%v]
    memref.store %k, %out[%i] : memref<8xindex>
  }
  return
}

// -----

// CHECK-LABEL: @through_apply(
func.func @through_apply(%m: memref<index>, %out: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    memref.store %i, %m[] : memref<index>
    %v = memref.load %m[] : memref<index>
    %d = affine.apply affine_map<(d0) -> (d0 + 2)>(%v)
    %k = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%d]
    memref.store %k, %out[%i] : memref<8xindex>
  }
  return
}
