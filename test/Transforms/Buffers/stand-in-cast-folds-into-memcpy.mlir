// A cast that forgets the identity layout does not protect a memref.copy:
// upstream folds the cast away, even while lowering, and then emits a memcpy.
// So a memref.copy must not be given an identity memref that may not be dense.
// The program prints 0 and 4.

// RUN: dse-opt %s --memssa-copy-opt | %{lower-and-run} | FileCheck %s --match-full-lines
// RUN: dse-opt %s --memssa-opt --canonicalize | %{lower-and-run} | FileCheck %s --match-full-lines

// CHECK:      0
// CHECK-NEXT: 4

memref.global @g : memref<2x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7]]>

func.func @show(%m: memref<?x?xi32>) {
  %x = affine.load %m[1, 0] : memref<?x?xi32>
  vector.print %x : i32
  affine.store %x, %m[0, 0] : memref<?x?xi32>
  return
}
func.func @f(%a: memref<?x?xi32>, %n: index) {
  %zero = arith.constant 0 : i32
  %t = memref.alloc(%n, %n) : memref<?x?xi32>
  linalg.copy ins(%a : memref<?x?xi32>) outs(%t : memref<?x?xi32>)
  %u = memref.alloc(%n, %n) : memref<?x?xi32>
  linalg.fill ins(%zero : i32) outs(%u : memref<?x?xi32>)
  call @show(%u) : (memref<?x?xi32>) -> ()
  memref.copy %t, %u : memref<?x?xi32> to memref<?x?xi32>
  call @show(%u) : (memref<?x?xi32>) -> ()
  return
}
func.func @main() {
  %c2 = arith.constant 2 : index
  %g = memref.get_global @g : memref<2x4xi32>
  %s = memref.subview %g[0, 0][%c2, %c2][1, 1] : memref<2x4xi32> to memref<?x?xi32, strided<[4, 1]>>
  %a = memref.cast %s : memref<?x?xi32, strided<[4, 1]>> to memref<?x?xi32>
  call @f(%a, %c2) : (memref<?x?xi32>, index) -> ()
  return
}
