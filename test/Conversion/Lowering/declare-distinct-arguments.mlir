// RUN: dse-opt %s --memssa-declare-distinct-arguments | FileCheck %s
// RUN: dse-opt %s --memssa-opt | FileCheck %s --check-prefix=KEPT
// RUN: dse-opt %s --memssa-buffer-pipeline | FileCheck %s --check-prefix=KEPT
// RUN: dse-opt %s --memssa-declare-distinct-arguments --memssa-opt | FileCheck %s --check-prefix=GONE
// RUN: dse-opt %s --memssa-buffer-pipeline=distinct-arguments | FileCheck %s --check-prefix=GONE

// CHECK: @through_temporary(%arg0: memref<64xf32> {llvm.noalias}, %arg1: memref<64xf32> {llvm.noalias})
// KEPT: memref.copy
// GONE-NOT: memref.{{alloc|copy}}
func.func @through_temporary(%a: memref<64xf32>, %b: memref<64xf32>) {
  %t = memref.alloc() : memref<64xf32>
  linalg.exp ins(%a : memref<64xf32>) outs(%t : memref<64xf32>)
  memref.copy %t, %b : memref<64xf32> to memref<64xf32>
  return
}

// CHECK: @other_types(%arg0: memref<*xf32>, %arg1: !llvm.ptr, %arg2: index)
func.func @other_types(%a: memref<*xf32>, %p: !llvm.ptr, %i: index) {
  return
}

// CHECK: @no_arguments()
func.func @no_arguments() {
  return
}

// CHECK: @declaration(memref<4xf32>, memref<4xf32>)
func.func private @declaration(memref<4xf32>, memref<4xf32>)
