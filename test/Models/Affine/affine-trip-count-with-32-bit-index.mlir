// Upstream prunes the edges of an affine.for by a trip count that it computes
// in 64 bits. With 32-bit indices this loop runs from -1 to 3, so those edges
// hold only if the bounds fit every index. The program prints 4.

// RUN: dse-opt %s --memssa-opt --lower-affine --convert-scf-to-cf --convert-arith-to-llvm=index-bitwidth=32 --finalize-memref-to-llvm=index-bitwidth=32 --convert-cf-to-llvm=index-bitwidth=32 | %{lower-and-run} | FileCheck %s --match-full-lines

// CHECK: 4

func.func @main() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %count = memref.alloca() : memref<i32>
  affine.store %zero, %count[] : memref<i32>
  affine.for %i = 4294967295 to 3 {
    %old = affine.load %count[] : memref<i32>
    %new = arith.addi %old, %one : i32
    affine.store %new, %count[] : memref<i32>
  }
  %total = affine.load %count[] : memref<i32>
  vector.print %total : i32
  return
}
