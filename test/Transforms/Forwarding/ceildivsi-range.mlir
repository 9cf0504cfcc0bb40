// RUN: dse-opt %s --memssa-forward | FileCheck %s

// A range from upstream counts only if it holds of the lowered op. MLIR 22
// infers `ceildivsi(INT_MIN, c)` as positive, but -128 ceildiv 64 is -2. So
// with %x = -128, both stores are to element 0.

// CHECK-LABEL: func @lowest_quotient
// CHECK: %[[V:.*]] = memref.load
// CHECK: return %[[V]]
func.func @lowest_quotient(%x: i8, %m: memref<8xi32>) -> i32 {
  %c64 = arith.constant 64 : i8
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %q = arith.ceildivsi %x, %c64 : i8
  %i = arith.index_cast %q : i8 to index
  %j = arith.addi %i, %c2 : index
  memref.store %one, %m[%c0] : memref<8xi32>
  memref.store %two, %m[%j] : memref<8xi32>
  %v = memref.load %m[%c0] : memref<8xi32>
  return %v : i32
}
