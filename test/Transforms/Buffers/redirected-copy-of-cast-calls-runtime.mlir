// Upstream folds a cast of a dense memref into a memref.copy, which is then a
// memcpy. Such a copy must not be given a strided source, as it
// would come to need memrefCopy from MLIR's runner library.

// RUN: dse-opt %s --memssa-opt --convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-to-llvm | FileCheck %s --implicit-check-not=memrefCopy

// CHECK: llvm.func @

!any = memref<4xi32, strided<[?], offset: ?>>
!odd = memref<4xi32, strided<[2]>>
func.func @f(%a: !odd {memfx.noalias}, %o: memref<4xi32>) -> i32 {
  %t = memref.alloca() : memref<4xi32>
  linalg.copy ins(%a : !odd) outs(%t : memref<4xi32>)
  %old = affine.load %o[0] : memref<4xi32>
  %c = memref.cast %t : memref<4xi32> to !any
  memref.copy %c, %o : !any to memref<4xi32>
  return %old : i32
}
