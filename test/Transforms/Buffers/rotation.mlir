// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A copy of a buffer that is then dead becomes an exchange of allocations.

!m = memref<8x8xf32>
func.func private @keep(!m)

// CHECK-LABEL: @leapfrog(
// CHECK:       affine.for
// CHECK-NOT:   memref.{{copy|alloc}}
// CHECK:       return
func.func @leapfrog(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  %t = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  %p = memref.alloc() : !m
  linalg.abs ins(%x : !m) outs(%p : !m)
  affine.for %i = 0 to %n {
    linalg.fill ins(%v : f32) outs(%t : !m)
    linalg.matmul ins(%u, %p : !m, !m) outs(%t : !m)
    memref.copy %u, %p : !m to !m
    memref.copy %t, %u : !m to !m
  }
  return %u : !m
}

// CHECK-LABEL: @nested(
// CHECK:       affine.for
// CHECK-NOT:   memref.{{copy|alloc}}
// CHECK:       return
func.func @nested(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  %t = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  affine.for %k = 0 to %n {
    affine.for %i = 0 to %n {
      linalg.transpose ins(%u : !m) outs(%t : !m) permutation = [1, 0]
      memref.copy %t, %u : !m to !m
    }
    linalg.exp ins(%u : !m) outs(%u : !m)
  }
  return %u : !m
}

// CHECK-LABEL: @keep_if_source_is_updated(
// CHECK:       affine.for
// CHECK:       memref.copy
// CHECK:       return
func.func @keep_if_source_is_updated(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  %t = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  linalg.abs ins(%x : !m) outs(%t : !m)
  affine.for %i = 0 to %n {
    linalg.matmul ins(%u, %u : !m, !m) outs(%t : !m)
    memref.copy %t, %u : !m to !m
  }
  return %u : !m
}

// CHECK-LABEL: @keep_if_source_is_read_later(
// CHECK:       affine.for
// CHECK:       memref.copy
// CHECK:       return
func.func @keep_if_source_is_read_later(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  %t = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  linalg.abs ins(%x : !m) outs(%t : !m)
  affine.for %i = 0 to %n {
    linalg.transpose ins(%u : !m) outs(%t : !m) permutation = [1, 0]
    memref.copy %t, %u : !m to !m
  }
  linalg.add ins(%t, %u : !m, !m) outs(%u : !m)
  return %u : !m
}

// CHECK-LABEL: @keep_if_captured(
// CHECK:       affine.for
// CHECK:       memref.copy
// CHECK:       return
func.func @keep_if_captured(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  %t = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  call @keep(%u) : (!m) -> ()
  affine.for %i = 0 to %n {
    linalg.transpose ins(%u : !m) outs(%t : !m) permutation = [1, 0]
    memref.copy %t, %u : !m to !m
  }
  return %u : !m
}
