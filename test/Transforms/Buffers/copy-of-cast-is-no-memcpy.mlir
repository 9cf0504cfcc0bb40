// A memref.copy between identity layouts does not prove that its sides are
// dense. Upstream folds a cast into the copy, which then follows the strides.
// The flattened view is valid only on the dense copy. The program prints 4.

// RUN: dse-opt %s --memssa-copy-opt | %{lower-and-run} | FileCheck %s --match-full-lines
// RUN: dse-opt %s --memssa-opt | %{lower-and-run} | FileCheck %s --match-full-lines

// CHECK: 4

memref.global @g : memref<2x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7]]>

func.func @f(%s: memref<?x?xi32, strided<[4, 1]>>, %n: index) -> i32 {
  %a = memref.cast %s : memref<?x?xi32, strided<[4, 1]>> to memref<?x?xi32>
  %t = memref.alloc(%n, %n) : memref<?x?xi32>
  memref.copy %a, %t : memref<?x?xi32> to memref<?x?xi32>
  %flat = memref.collapse_shape %t [[0, 1]] : memref<?x?xi32> into memref<?xi32>
  %x = memref.load %flat[%n] : memref<?xi32>
  memref.dealloc %t : memref<?x?xi32>
  return %x : i32
}
func.func @main() {
  %c2 = arith.constant 2 : index
  %g = memref.get_global @g : memref<2x4xi32>
  %s = memref.subview %g[0, 0][%c2, %c2][1, 1] : memref<2x4xi32> to memref<?x?xi32, strided<[4, 1]>>
  %x = call @f(%s, %c2) : (memref<?x?xi32, strided<[4, 1]>>, index) -> i32
  vector.print %x : i32
  return
}
