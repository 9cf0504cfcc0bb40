// Upstream folds a cast of a dense memref into a memref.copy, which is then a
// memcpy. Such a copy must not be narrowed to a view of that cast, as it
// would come to need memrefCopy from MLIR's runner library.

// RUN: dse-opt %s --memssa-dse --convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-to-llvm | FileCheck %s --implicit-check-not=memrefCopy

// CHECK: llvm.func @

!any = memref<64x64xi32, strided<[?,?], offset: ?>>
func.func @narrow2(%a: memref<64x64xi32>, %o: memref<64x64xi32> {llvm.noalias}, %v: i32) {
  %c = memref.cast %a : memref<64x64xi32> to !any
  memref.copy %c, %o : !any to memref<64x64xi32>
  %s = memref.subview %o[0,0][60,64][1,1] : memref<64x64xi32> to memref<60x64xi32, strided<[64,1]>>
  linalg.fill ins(%v : i32) outs(%s : memref<60x64xi32, strided<[64,1]>>)
  return
}
