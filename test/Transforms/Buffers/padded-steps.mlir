// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A grid that each step pads stays in two padded buffers that swap roles.

!m = memref<30xf32>
!padded = memref<32xf32>
!left = memref<30xf32, strided<[1]>>
!middle = memref<30xf32, strided<[1], offset: 1>>
!right = memref<30xf32, strided<[1], offset: 2>>

// CHECK-LABEL: @swap(
// CHECK:       linalg.fill
// CHECK:       affine.for
// CHECK-NOT:   {{copy|fill}}
// CHECK:       affine.yield
// CHECK:       memref.dealloc
// CHECK-NEXT:  %[[U:.*]] = memref.alloc
// CHECK:       memref.copy {{.*}}, %[[U]]
// CHECK-NEXT:  memref.dealloc
// CHECK-NEXT:  return %[[U]]
func.func @swap(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  %p = memref.alloc() : !padded
  %left = memref.subview %p[0] [30] [1] : !padded to !left
  %middle = memref.subview %p[1] [30] [1] : !padded to !middle
  %right = memref.subview %p[2] [30] [1] : !padded to !right
  affine.for %i = 0 to %n {
    linalg.fill ins(%v : f32) outs(%p : !padded)
    memref.copy %u, %middle : !m to !middle
    linalg.add ins(%left, %right : !left, !right) outs(%u : !m)
  }
  memref.dealloc %p : !padded
  return %u : !m
}

// CHECK-LABEL: @keep_if_padding_changes(
// CHECK-NOT:   arith.select
// CHECK:       return
func.func @keep_if_padding_changes(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  %p = memref.alloc() : !padded
  %left = memref.subview %p[0] [30] [1] : !padded to !left
  %middle = memref.subview %p[1] [30] [1] : !padded to !middle
  %right = memref.subview %p[2] [30] [1] : !padded to !right
  linalg.fill ins(%v : f32) outs(%p : !padded)
  affine.for %i = 0 to %n {
    memref.copy %u, %middle : !m to !middle
    linalg.add ins(%left, %right : !left, !right) outs(%u : !m)
    memref.store %v, %p[%j] : !padded
  }
  memref.dealloc %p : !padded
  return %u : !m
}

// CHECK-LABEL: @keep_if_padding_varies(
// CHECK-NOT:   arith.select
// CHECK:       return
func.func @keep_if_padding_varies(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  %p = memref.alloc() : !padded
  %left = memref.subview %p[0] [30] [1] : !padded to !left
  %middle = memref.subview %p[1] [30] [1] : !padded to !middle
  %right = memref.subview %p[2] [30] [1] : !padded to !right
  affine.for %i = 0 to %n {
    %w = affine.load %x[0] : !m
    linalg.fill ins(%w : f32) outs(%p : !padded)
    memref.copy %u, %middle : !m to !middle
    linalg.add ins(%left, %right : !left, !right) outs(%u : !m)
  }
  memref.dealloc %p : !padded
  return %u : !m
}

// CHECK-LABEL: @keep_if_padded_is_read_later(
// CHECK-NOT:   arith.select
// CHECK:       return
func.func @keep_if_padded_is_read_later(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  %p = memref.alloc() : !padded
  %left = memref.subview %p[0] [30] [1] : !padded to !left
  %middle = memref.subview %p[1] [30] [1] : !padded to !middle
  %right = memref.subview %p[2] [30] [1] : !padded to !right
  affine.for %i = 0 to %n {
    linalg.fill ins(%v : f32) outs(%p : !padded)
    memref.copy %u, %middle : !m to !middle
    linalg.add ins(%left, %right : !left, !right) outs(%u : !m)
  }
  memref.copy %middle, %x : !middle to !m
  memref.dealloc %p : !padded
  return %u : !m
}

// CHECK-LABEL: @keep_if_only_a_part_is_written(
// CHECK-NOT:   arith.select
// CHECK:       return
func.func @keep_if_only_a_part_is_written(%x: !m, %n: index, %v: f32, %j: index) -> !m {
  %u = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  %p = memref.alloc() : !padded
  %left = memref.subview %p[0] [30] [1] : !padded to !left
  %middle = memref.subview %p[1] [30] [1] : !padded to !middle
  %right = memref.subview %p[2] [30] [1] : !padded to !right
  affine.for %i = 0 to %n {
    linalg.fill ins(%v : f32) outs(%p : !padded)
    memref.copy %u, %middle : !m to !middle
    %w = memref.load %p[%j] : !padded
    memref.store %w, %u[%j] : !m
  }
  memref.dealloc %p : !padded
  return %u : !m
}
