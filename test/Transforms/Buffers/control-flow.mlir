// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// Producers and their copies in different blocks and regions.

!row = memref<8xi32>
!slice = memref<8xi32, strided<[1], offset: ?>>

// CHECK-LABEL: @diamond
// CHECK-COUNT-2: memfx.store %{{.*}}, %arg0
// CHECK-NOT: memfx.copy
func.func @diamond(%p: !memfx.ptr, %c: i1, %x: i64, %y: i64) {
  %t = memfx.alloca 8
  cf.cond_br %c, ^left, ^right
^left:
  memfx.store %x, %t : i64
  cf.br ^join
^right:
  memfx.store %y, %t : i64
  cf.br ^join
^join:
  memfx.copy %t to %p, 8
  return
}

// CHECK-LABEL: @keep_conditional_copy
// CHECK: memfx.copy
func.func @keep_conditional_copy(%p: !memfx.ptr, %c: i1, %x: i64) {
  %t = memfx.alloca 8
  memfx.store %x, %t : i64
  scf.if %c {
    memfx.copy %t to %p, 8
  }
  return
}

// CHECK-LABEL: @conditional_copy_to_unused_local
// CHECK-NOT: memref.copy
func.func @conditional_copy_to_unused_local(%c: i1, %x: i32, %i: index) -> !row {
  %a = memref.alloc() : !row
  %t = memref.alloca() : !row
  memref.store %x, %t[%i] : !row
  scf.if %c {
    memref.copy %t, %a : !row to !row
  }
  return %a : !row
}

// CHECK-LABEL: @keep_conditional_copy_to_used_local
// CHECK: memref.copy
func.func @keep_conditional_copy_to_used_local(%c: i1, %x: i32, %y: i32, %i: index) -> !row {
  %a = memref.alloc() : !row
  %t = memref.alloca() : !row
  memref.store %y, %a[%i] : !row
  memref.store %x, %t[%i] : !row
  scf.if %c {
    memref.copy %t, %a : !row to !row
  }
  return %a : !row
}

// CHECK-LABEL: @keep_loop_that_may_not_end
// CHECK: memfx.copy
func.func @keep_loop_that_may_not_end(%p: !memfx.ptr, %c: i1, %x: i64) {
  %t = memfx.alloca 8
  memfx.store %x, %t : i64
  cf.br ^loop
^loop:
  cf.cond_br %c, ^loop, ^done
^done:
  memfx.copy %t to %p, 8
  return
}

// CHECK-LABEL: @scratch_row
// CHECK: %[[S:.*]] = memref.subview %arg0
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store %arg1, %[[S]]
// CHECK-NOT: memref.copy
func.func @scratch_row(%out: memref<4x8xi32>, %x: i32) {
  %t = memref.alloca() : !row
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      affine.store %x, %t[%j] : !row
    }
    %s = memref.subview %out[%i, 0] [1, 8] [1, 1] : memref<4x8xi32> to !slice
    memref.copy %t, %s : !row to !slice
  }
  return
}

// CHECK-LABEL: @keep_row_carried_over
// CHECK: memref.copy
func.func @keep_row_carried_over(%out: memref<4x8xi32>, %x: i32) {
  %t = memref.alloca() : !row
  affine.for %i = 0 to 4 {
    affine.store %x, %t[%i] : !row
    %s = memref.subview %out[%i, 0] [1, 8] [1, 1] : memref<4x8xi32> to !slice
    memref.copy %t, %s : !row to !slice
  }
  return
}

// CHECK-LABEL: @keep_zeros_of_allocation
// CHECK: memfx.copy
func.func @keep_zeros_of_allocation(%p: !memfx.ptr, %x: i64) {
  %t = memfx.alloca zeroed 16
  memfx.store %x, %t : i64
  memfx.copy %t to %p, 16
  return
}

// CHECK-LABEL: @keep_written_after_copy
// CHECK: memfx.copy
func.func @keep_written_after_copy(%p: !memfx.ptr, %x: i64, %y: i8) -> i64 {
  %t = memfx.alloca 8
  memfx.store %x, %t : i64
  memfx.copy %t to %p, 8
  memfx.store %y, %t : i8
  %v = memfx.load %t : i64
  return %v : i64
}

// CHECK-LABEL: @scratch_used_twice
// CHECK-NEXT: affine.for
// CHECK-NEXT: memfx.store %arg2, %arg0
// CHECK-NEXT: memfx.store %arg3, %arg1
// CHECK-NEXT: }
func.func @scratch_used_twice(%p: !memfx.ptr, %q: !memfx.ptr, %x: i64, %y: i64) {
  %t = memfx.alloca 8
  affine.for %i = 0 to 4 {
    memfx.store %x, %t : i64
    memfx.copy %t to %p, 8
    memfx.store %y, %t : i64
    memfx.copy %t to %q, 8
  }
  return
}

// CHECK-LABEL: @keep_read_in_next_iteration
// CHECK: memfx.store %arg2, %[[T:.*]] : i64
// CHECK: memfx.load %[[T]]
// CHECK: memfx.store %{{.*}}, %[[T]]
func.func @keep_read_in_next_iteration(%p: !memfx.ptr, %n: index, %x: i64) {
  %t = memfx.alloca 8
  memfx.store %x, %t : i64
  affine.for %i = 0 to %n {
    %v = memfx.load %t : i64
    %w = arith.addi %v, %x : i64
    memfx.store %w, %t : i64
    %slot = memfx.offset %p, %i * 8
    memfx.copy %t to %slot, 8
  }
  return
}
