// A contiguous memref.copy lowers to memcpy, and any other to a call of
// memrefCopy, which is in MLIR's runner library and on no device. A program
// that did not need that function must not come to need it.

// RUN: dse-opt %s --memssa-opt --convert-linalg-to-loops --convert-scf-to-cf --convert-to-llvm | FileCheck %s --implicit-check-not=memrefCopy

// CHECK: llvm.func @f

func.func @f(%a: memref<4x4xi32, strided<[8, 1]>> {memfx.noalias}, %u: memref<4x4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<4x4xi32>
  linalg.copy ins(%a : memref<4x4xi32, strided<[8, 1]>>) outs(%t : memref<4x4xi32>)
  %old = memref.load %u[%c0, %c0] : memref<4x4xi32>
  memref.copy %t, %u : memref<4x4xi32> to memref<4x4xi32>
  return %old : i32
}
