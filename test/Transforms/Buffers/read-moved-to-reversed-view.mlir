// A memref.load or memref.store lowers to an address with `nuw`, which is poison
// under a negative stride. A memref.copy follows such a stride correctly. So an
// access must not move from a dense buffer to the reversed side of a copy.
// The program prints 42.

// RUN: dse-opt %s --memssa-copy-opt | %{lower-and-run} -O2 | FileCheck %s --match-full-lines
// RUN: dse-opt %s --memssa-opt | %{lower-and-run} -O2 | FileCheck %s --match-full-lines

// CHECK: 42

!reversed = memref<4xi32, strided<[-1], offset: 3>>
memref.global @g : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func @f(%a: memref<4xi32>, %i: index) -> i32 {
  %v = arith.constant 42 : i32
  %w = arith.constant 7 : i32
  affine.store %v, %a[1] : memref<4xi32>
  %r = memref.subview %a[3][4][-1] : memref<4xi32> to !reversed
  %t = memref.alloca() : memref<4xi32>
  memref.copy %r, %t : !reversed to memref<4xi32>
  %x = memref.load %t[%i] : memref<4xi32>
  affine.store %w, %a[1] : memref<4xi32>
  return %x : i32
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %g = memref.get_global @g : memref<4xi32>
  %x = call @f(%g, %c2) : (memref<4xi32>, index) -> i32
  vector.print %x : i32
  return
}
