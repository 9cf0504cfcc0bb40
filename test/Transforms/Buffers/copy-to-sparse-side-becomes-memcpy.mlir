// A memref.copy with one strided side follows the strides of both. Once that side
// is replaced by a dense one, the copy is a memcpy, which is wrong if the other
// side has the identity layout but is not dense.
// The program prints 9 and 18.

// RUN: dse-opt %s --memssa-copy-opt | %{lower-and-run} | FileCheck %s --match-full-lines

// CHECK:      9
// CHECK-NEXT: 18

!tile = memref<?x?xi32, strided<[8, 1]>>
func.func @f(%a: memref<?x?xi32>, %u: memref<?x?xi32>, %n: index) {
  %b = memref.alloca() : memref<8x8xi32>
  %t = memref.subview %b[0, 0][%n, %n][1, 1] : memref<8x8xi32> to !tile
  %s = memref.alloc(%n, %n) : memref<?x?xi32>
  linalg.add ins(%u, %u : memref<?x?xi32>, memref<?x?xi32>) outs(%s : memref<?x?xi32>)
  call @bump(%s) : (memref<?x?xi32>) -> ()
  memref.copy %s, %t : memref<?x?xi32> to !tile
  memref.copy %t, %a : !tile to memref<?x?xi32>
  return
}
func.func @bump(%s: memref<?x?xi32>) {
  %v = affine.load %s[0, 0] : memref<?x?xi32>
  affine.store %v, %s[0, 1] : memref<?x?xi32>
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
