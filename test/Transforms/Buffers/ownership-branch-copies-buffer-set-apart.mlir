// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// A branch on addresses may go either way only if both sides yield the same
// contents. A copy of a buffer that stays apart from the shared one does not:
// here the new grid is always taken, and the old one must not stand in for it.

!m = memref<4xi32>

// CHECK-LABEL: @pick_new(
// CHECK:       %[[DIFFERS:.*]] = arith.cmpi ne
// CHECK:       scf.if %[[DIFFERS]]
func.func @pick_new(%x: !m, %out: !m, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : !m
  memref.copy %x, %a : !m to !m
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %a) -> !m {
    %new = memref.alloc() : !m
    affine.for %k = 0 to 4 {
      %v = affine.load %old[3 - %k] : !m
      affine.store %v, %new[%k] : !m
    }
    %p = memref.extract_aligned_pointer_as_index %old : !m -> index
    %q = memref.extract_aligned_pointer_as_index %new : !m -> index
    %differs = arith.cmpi ne, %p, %q : index
    %r = scf.if %differs -> !m {
      memref.dealloc %old : !m
      %clone = memref.alloc() : !m
      memref.copy %new, %clone : !m to !m
      scf.yield %clone : !m
    } else {
      scf.yield %old : !m
    }
    memref.copy %r, %out : !m to !m
    memref.dealloc %r : !m
    scf.yield %new : !m
  }
  memref.dealloc %last : !m
  return
}
