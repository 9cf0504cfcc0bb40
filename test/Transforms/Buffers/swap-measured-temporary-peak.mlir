// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A temporary that stays for a memref.dim must not be joined by a third buffer.

// CHECK-COUNT-2: memref.alloc(
// CHECK-NOT: memref.alloc(
func.func @f(%x: i32, %n: index) -> memref<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc(%n, %n) : memref<?x?xi32>
  linalg.fill ins(%x : i32) outs(%a : memref<?x?xi32>)
  scf.for %k = %c0 to %n step %c1 {
    %t = memref.alloc(%n, %n) : memref<?x?xi32>
    %d = memref.dim %t, %c0 : memref<?x?xi32>
    scf.for %p = %c0 to %d step %c1 {
      scf.for %q = %c0 to %d step %c1 {
        %v = memref.load %a[%q, %p] : memref<?x?xi32>
        memref.store %v, %t[%p, %q] : memref<?x?xi32>
      }
    }
    memref.copy %t, %a : memref<?x?xi32> to memref<?x?xi32>
    memref.dealloc %t : memref<?x?xi32>
  }
  return %a : memref<?x?xi32>
}
