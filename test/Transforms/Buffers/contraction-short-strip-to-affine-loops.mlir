// The size of a last, shorter strip is no valid affine bound. A program that
// lowered to affine loops must still do so.

// RUN: dse-opt %s --memssa-opt | mlir-opt --convert-linalg-to-affine-loops | FileCheck %s

// CHECK-LABEL: func @f(
// CHECK: affine.for
func.func @f(%a: memref<1001x512xf32>, %b: memref<1001x512xf32> {memfx.noalias}) {
  %t = memref.alloc() : memref<1001x512xf32>
  linalg.exp ins(%a : memref<1001x512xf32>) outs(%t : memref<1001x512xf32>)
  linalg.add ins(%t, %t : memref<1001x512xf32>, memref<1001x512xf32>) outs(%b : memref<1001x512xf32>)
  memref.dealloc %t : memref<1001x512xf32>
  return
}
