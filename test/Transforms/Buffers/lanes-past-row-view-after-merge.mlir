// Lanes may run past the end of a view, into the next row of its buffer. If
// that buffer is merged into a host with other strides, they reach elements
// that the copy never writes. The program prints 7.

// RUN: dse-opt %s --memssa-copy-opt | %{lower-and-run} | FileCheck %s --match-full-lines

// CHECK: 7

memref.global @g : memref<2x8xi32> = dense<7>

func.func @f(%out: memref<2x4xi32, strided<[8, 1]>>, %v: vector<8xi32>) {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<2x4xi32>
  %row = memref.subview %t[0, 0][1, 4][1, 1] : memref<2x4xi32> to memref<4xi32, strided<[1]>>
  vector.store %v, %row[%c0] : memref<4xi32, strided<[1]>>, vector<8xi32>
  memref.copy %t, %out : memref<2x4xi32> to memref<2x4xi32, strided<[8, 1]>>
  return
}
func.func @main() {
  %v = arith.constant dense<1> : vector<8xi32>
  %g = memref.get_global @g : memref<2x8xi32>
  %left = memref.subview %g[0, 0][2, 4][1, 1] : memref<2x8xi32> to memref<2x4xi32, strided<[8, 1]>>
  call @f(%left, %v) : (memref<2x4xi32, strided<[8, 1]>>, vector<8xi32>) -> ()
  %x = affine.load %g[0, 4] : memref<2x8xi32>
  vector.print %x : i32
  return
}
