// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A `memref.dim` that is a symbol of an `affine.apply` may not be folded to an
// induction variable.

func.func private @make(%n: index, %v: f32) -> memref<?xf32> {
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%v : f32) outs(%t : memref<?xf32>)
  return %t : memref<?xf32>
}

// CHECK-LABEL: func.func @rows
func.func @rows(%out: memref<8xf32>, %v: f32, %all: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  affine.for %i = 1 to 8 {
    %t = func.call @make(%i, %v) : (index, f32) -> memref<?xf32>
    %d = memref.dim %t, %c0 : memref<?xf32>
    %last = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%d]
    %x = memref.load %t[%last] : memref<?xf32>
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
