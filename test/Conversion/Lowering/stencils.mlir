// RUN: dse-opt %s --memssa-prepare-lowering --remarks-filter-missed=memssa 2> %t | FileCheck %s
// RUN: FileCheck %s --input-file=%t --check-prefix=WHY --implicit-check-not=Missed

// With `noalias`, LLVM would carry one of the two loads of a stencil.

// CHECK-NOT: @stencil.noalias
// WHY: [Missed] VectorizableLoop {{.*}} Function=stencil
func.func @stencil(%x: memref<129xf32> {llvm.noalias}, %y: memref<64xf32> {llvm.noalias}) {
  affine.for %i = 0 to 64 {
    %a = affine.load %x[%i] : memref<129xf32>
    %b = affine.load %x[%i + 1] : memref<129xf32>
    %s = arith.addf %a, %b : f32
    affine.store %s, %y[%i] : memref<64xf32>
  }
  return
}

// CHECK: func.func private @pairs.noalias
func.func @pairs(%x: memref<129xf32> {llvm.noalias}, %y: memref<64xf32> {llvm.noalias}) {
  affine.for %i = 0 to 64 {
    %a = affine.load %x[2 * %i] : memref<129xf32>
    %b = affine.load %x[2 * %i + 1] : memref<129xf32>
    %s = arith.addf %a, %b : f32
    affine.store %s, %y[%i] : memref<64xf32>
  }
  return
}
