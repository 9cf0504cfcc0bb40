// RUN: dse-opt %s --memssa-licm | FileCheck %s
// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A load that moves to the top of a function becomes an affine symbol. That
// makes `%d` an affine dimension, which must not be a symbol of `affine.apply`.

// CHECK-LABEL: @offset(
func.func @offset(%m: memref<index>, %x: f32) -> memref<64xf32> {
  %out = memref.alloc() : memref<64xf32>
  affine.for %i = 0 to 8 {
    %v = memref.load %m[] : memref<index>
    %d = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%v]
    %k = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%d]
    memref.store %x, %out[%k] : memref<64xf32>
  }
  return %out : memref<64xf32>
}
