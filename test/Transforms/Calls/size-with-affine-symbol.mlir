// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A size that is valid in the callee need not be so at its call: an induction
// variable is no symbol of an `affine.apply`.

func.func private @make(%n: index, %v: f32) -> memref<?xf32> {
  %m = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%n]
  %t = memref.alloc(%m) : memref<?xf32>
  linalg.fill ins(%v : f32) outs(%t : memref<?xf32>)
  return %t : memref<?xf32>
}

// CHECK-LABEL: func.func @rows
func.func @rows(%out: memref<8xf32>, %v: f32, %all: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %t = func.call @make(%i, %v) : (index, f32) -> memref<?xf32>
    %x = memref.load %t[%i] : memref<?xf32>
    affine.store %x, %out[%i] : memref<8xf32>
  }
  return
}
func.func @other(%v: f32, %all: memref<?xf32>, %n: index) {
  %u = func.call @make(%n, %v) : (index, f32) -> memref<?xf32>
  memref.copy %u, %all : memref<?xf32> to memref<?xf32>
  memref.dealloc %u : memref<?xf32>
  return
}
