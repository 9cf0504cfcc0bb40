// Upstream folds a cast into a memref.copy, and emits a memcpy if both sides then
// have the identity layout. So a memref.copy that followed the strides must not
// be given the cast of an identity memref that may not be dense.
// The program prints 4 and 4.

// RUN: dse-opt %s --memssa-copy-opt | %{lower-and-run} | FileCheck %s --match-full-lines

// CHECK:      4
// CHECK-NEXT: 4

!tile = memref<?x?xi32, strided<[8, 1]>>
!any = memref<?x?xi32, strided<[?, ?], offset: ?>>
func.func @f(%a: memref<?x?xi32>, %u: memref<?x?xi32> {llvm.noalias}, %n: index) {
  %b = memref.alloca() : memref<8x8xi32>
  %t = memref.subview %b[0, 0][%n, %n][1, 1] : memref<8x8xi32> to !tile
  %c = memref.cast %a : memref<?x?xi32> to !any
  memref.copy %c, %t : !any to !tile
  memref.copy %t, %u : !tile to memref<?x?xi32>
  return
}
memref.global @g : memref<2x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7]]>
func.func @main() {
  %c2 = arith.constant 2 : index
  %g = memref.get_global @g : memref<2x4xi32>
  %s = memref.subview %g[0, 0][%c2, %c2][1, 1] : memref<2x4xi32> to memref<?x?xi32, strided<[4, 1]>>
  %a = memref.cast %s : memref<?x?xi32, strided<[4, 1]>> to memref<?x?xi32>
  %u = memref.alloc(%c2, %c2) : memref<?x?xi32>
  %nine = arith.constant 9 : i32
  linalg.fill ins(%nine : i32) outs(%u : memref<?x?xi32>)
  call @f(%a, %u, %c2) : (memref<?x?xi32>, memref<?x?xi32>, index) -> ()
  %x = affine.load %u[1, 0] : memref<?x?xi32>
  %y = affine.load %g[1, 0] : memref<2x4xi32>
  vector.print %x : i32
  vector.print %y : i32
  return
}
