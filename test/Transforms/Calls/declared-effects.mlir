// Effects that were declared for the old signature would deny the write.

// RUN: dse-opt %s --memssa-infer-effects --memssa-opt | FileCheck %s

// CHECK-LABEL: func private @fresh(
// CHECK-NOT:     memfx
// CHECK:         linalg.exp
// CHECK-LABEL: func @caller(
// CHECK-NOT:     memref.alloc
// CHECK:         call @fresh
// CHECK-NEXT:    return

!m = memref<64xf32>
!s = memref<64xf32, strided<[1], offset: ?>>

func.func private @fresh(%x: !m) -> !m {
  %y = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%y : !m)
  return %y : !m
}

func.func @caller(%x: !m, %out: !s {llvm.noalias}) {
  %t = call @fresh(%x) : (!m) -> !m
  memref.copy %t, %out : !m to !s
  memref.dealloc %t : !m
  return
}
