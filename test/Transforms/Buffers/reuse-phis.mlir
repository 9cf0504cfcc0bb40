// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// Buffers that branches yield and loops carry.

!m = memref<4x4xf32>
func.func private @keep(!m)

// CHECK-LABEL: @branch_in_loop(
// CHECK-NEXT:  %[[T:.*]] = memref.alloc
// CHECK-NOT:   {{memref.(de)?alloc|iter_args}}
// CHECK:       linalg.log ins(%[[T]] {{.*}} outs(%[[T]] :
// CHECK-NOT:   memref.dealloc
// CHECK:       return %[[T]]
func.func @branch_in_loop(%x: !m, %n: index, %c: i1) -> !m {
  %first = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%first : !m)
  %last = affine.for %i = 0 to %n iter_args(%old = %first) -> !m {
    %next = scf.if %c -> !m {
      %new = memref.alloc() : !m
      linalg.log ins(%old : !m) outs(%new : !m)
      memref.dealloc %old : !m
      scf.yield %new : !m
    } else {
      scf.yield %old : !m
    }
    affine.yield %next : !m
  }
  return %last : !m
}

// CHECK-LABEL: @swap(
// CHECK-COUNT-2: memref.alloc
// CHECK:       affine.for {{.*}} -> (i1, i1)
// CHECK-NOT:   memref.{{(de)?}}alloc
// CHECK:       affine.yield
// CHECK:       memref.dealloc
func.func @swap(%x: !m, %n: index) -> !m {
  %first = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%first : !m)
  %last = affine.for %i = 0 to %n iter_args(%old = %first) -> !m {
    %new = memref.alloc() : !m
    linalg.transpose ins(%old : !m) outs(%new : !m) permutation = [1, 0]
    memref.dealloc %old : !m
    affine.yield %new : !m
  }
  return %last : !m
}

// CHECK-LABEL: @keep_if_first_is_read_later(
// CHECK:       affine.for
// CHECK-NEXT:  memref.alloc
func.func @keep_if_first_is_read_later(%x: !m, %n: index) {
  %first = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%first : !m)
  %last = affine.for %i = 0 to %n iter_args(%old = %first) -> !m {
    %new = memref.alloc() : !m
    linalg.log ins(%old : !m) outs(%new : !m)
    affine.yield %new : !m
  }
  linalg.add ins(%first, %last : !m, !m) outs(%x : !m)
  return
}

// CHECK-LABEL: @keep_if_captured(
// CHECK:       affine.for
// CHECK-NEXT:  memref.alloc
func.func @keep_if_captured(%x: !m, %n: index) -> !m {
  %first = memref.alloc() : !m
  %last = affine.for %i = 0 to %n iter_args(%old = %first) -> !m {
    %new = memref.alloc() : !m
    linalg.exp ins(%x : !m) outs(%new : !m)
    func.call @keep(%new) : (!m) -> ()
    affine.yield %new : !m
  }
  return %last : !m
}

// CHECK-LABEL: @keep_if_argument_may_be_returned(
// CHECK-NEXT:  affine.for
// CHECK-NEXT:  memref.alloc
func.func @keep_if_argument_may_be_returned(%x: !m, %n: index) -> !m {
  %last = affine.for %i = 0 to %n iter_args(%old = %x) -> !m {
    %new = memref.alloc() : !m
    linalg.log ins(%old : !m) outs(%new : !m)
    affine.yield %new : !m
  }
  return %last : !m
}

// CHECK-LABEL: @keep_if_two_are_carried(
// CHECK:       affine.for
// CHECK-NEXT:  memref.alloc
func.func @keep_if_two_are_carried(%x: !m, %n: index) -> !m {
  %first = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%first : !m)
  %last:2 = affine.for %i = 0 to %n iter_args(%old = %first, %older = %first) -> (!m, !m) {
    %new = memref.alloc() : !m
    linalg.add ins(%old, %older : !m, !m) outs(%new : !m)
    affine.yield %new, %old : !m, !m
  }
  return %last#0 : !m
}

// CHECK-LABEL: @keep_if_sizes_change_places(
// CHECK:       iter_args
// CHECK:       memref.alloc
func.func @keep_if_sizes_change_places(%m: index, %k: index, %n: index, %x: f32) -> memref<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc(%m, %k) : memref<?x?xf32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> memref<?x?xf32> {
    %rows = memref.dim %old, %c0 : memref<?x?xf32>
    %columns = memref.dim %old, %c1 : memref<?x?xf32>
    %new = memref.alloc(%columns, %rows) : memref<?x?xf32>
    linalg.fill ins(%x : f32) outs(%new : memref<?x?xf32>)
    scf.yield %new : memref<?x?xf32>
  }
  return %last : memref<?x?xf32>
}

// CHECK-LABEL: @swap_two_fields(
// CHECK:       affine.for
// CHECK-NOT:   memref.alloc
// CHECK:       affine.yield
func.func @swap_two_fields(%x: !m, %n: index) -> (!m, !m) {
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%a : !m)
  linalg.abs ins(%x : !m) outs(%b : !m)
  %r:2 = affine.for %i = 0 to %n iter_args(%u = %a, %v = %b) -> (!m, !m) {
    %u2 = memref.alloc() : !m
    linalg.transpose ins(%u : !m) outs(%u2 : !m) permutation = [1, 0]
    %v2 = memref.alloc() : !m
    linalg.transpose ins(%v : !m) outs(%v2 : !m) permutation = [1, 0]
    memref.dealloc %u : !m
    memref.dealloc %v : !m
    affine.yield %u2, %v2 : !m, !m
  }
  return %r#0, %r#1 : !m, !m
}

// CHECK-LABEL: @keep_if_four_would_be_live_for_three(
// CHECK:       affine.for
// CHECK:       memref.alloc
// CHECK:       affine.yield
func.func @keep_if_four_would_be_live_for_three(%x: !m, %n: index) -> (!m, !m) {
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%a : !m)
  linalg.abs ins(%x : !m) outs(%b : !m)
  %r:2 = affine.for %i = 0 to %n iter_args(%u = %a, %v = %b) -> (!m, !m) {
    %u2 = memref.alloc() : !m
    linalg.transpose ins(%u : !m) outs(%u2 : !m) permutation = [1, 0]
    memref.dealloc %u : !m
    %v2 = memref.alloc() : !m
    linalg.transpose ins(%v : !m) outs(%v2 : !m) permutation = [1, 0]
    memref.dealloc %v : !m
    affine.yield %u2, %v2 : !m, !m
  }
  return %r#0, %r#1 : !m, !m
}
