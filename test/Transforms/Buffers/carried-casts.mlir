// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

!m = memref<8xf32>
!any = memref<8xf32, strided<[?], offset: ?>>

// CHECK-LABEL: @hoisted_and_cast(
// CHECK:       memref.alloc
// CHECK-NOT:   memref.alloc
// CHECK:       return
func.func @hoisted_and_cast(%x: !m, %c: i1) -> !any {
  %first = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%first : !m)
  %old = memref.cast %first : !m to !any
  %new = memref.alloc() : !m
  %r = scf.if %c -> !any {
    linalg.exp ins(%first : !m) outs(%new : !m)
    %cast = memref.cast %new : !m to !any
    scf.yield %cast : !any
  } else {
    scf.yield %old : !any
  }
  return %r : !any
}

// CHECK-LABEL: @keep_if_one_is_strided(
// CHECK:       scf.if {{.*}} strided
func.func @keep_if_one_is_strided(%x: !any, %c: i1) -> !any {
  %new = memref.alloc() : !m
  %r = scf.if %c -> !any {
    %cast = memref.cast %new : !m to !any
    scf.yield %cast : !any
  } else {
    scf.yield %x : !any
  }
  return %r : !any
}
