// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// The size of an allocation is an affine symbol. That of a select is not.

// CHECK-LABEL: func.func @f
// CHECK: return
func.func @f(%x: i32, %n: index) -> memref<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc(%n, %n) : memref<?x?xi32>
  linalg.fill ins(%x : i32) outs(%a : memref<?x?xi32>)
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%old = %a) -> memref<?x?xi32> {
    %t = memref.alloc(%n, %n) : memref<?x?xi32>
    %d = memref.dim %t, %c0 : memref<?x?xi32>
    affine.for %p = 0 to %d { affine.for %q = 0 to %d {
      %v = affine.load %old[%q, symbol(%d) - 1 - %p] : memref<?x?xi32>
      affine.store %v, %t[%p, %q] : memref<?x?xi32>
    } }
    scf.yield %t : memref<?x?xi32>
  }
  return %r : memref<?x?xi32>
}
