// The edges that `affine.for` reports rest on the difference of its constant
// bounds, which may overflow. This loop runs three times, so the store that it
// reads must stay. The program prints 7 three times.

// RUN: dse-opt %s --memssa-dse | %{lower-and-run} | FileCheck %s --match-full-lines
// RUN: dse-opt %s --memssa-opt | %{lower-and-run} | FileCheck %s --match-full-lines

// CHECK-COUNT-3: 7

memref.global @cell : memref<i32> = dense<0>

func.func @main() {
  %cell = memref.get_global @cell : memref<i32>
  %seven = arith.constant 7 : i32
  %eight = arith.constant 8 : i32
  memref.store %seven, %cell[] : memref<i32>
  affine.for %i = -9000000000000000000 to 4000000000000000000 step 6000000000000000000 {
    %v = memref.load %cell[] : memref<i32>
    vector.print %v : i32
  }
  memref.store %eight, %cell[] : memref<i32>
  return
}
