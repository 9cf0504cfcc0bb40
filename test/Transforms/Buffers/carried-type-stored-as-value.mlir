// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// A carried memref that is stored as a value must keep the element type of the
// memref that receives it.

// CHECK-LABEL: @stored(
// CHECK:       affine.store
!m = memref<8xf32>
!s = memref<8xf32, strided<[?], offset: ?>>
func.func @stored(%c: i1, %slot: memref<!s>, %x: !m) {
  %r = scf.if %c -> !s {
    %a = memref.alloc() : !m
    linalg.exp ins(%x : !m) outs(%a : !m)
    %k = memref.cast %a : !m to !s
    scf.yield %k : !s
  } else {
    %a = memref.alloc() : !m
    linalg.log ins(%x : !m) outs(%a : !m)
    %k = memref.cast %a : !m to !s
    scf.yield %k : !s
  }
  affine.store %r, %slot[] : memref<!s>
  return
}
