// RUN: dse-opt %s --memssa-copy-opt --remarks-filter-missed=memssa 2> %t | FileCheck %s
// RUN: FileCheck %s --input-file=%t --check-prefix=WHY

// Round trips and parts of temporaries, where the copies must stay.

!m = memref<8xi32>
!half = memref<4xi32, strided<[1], offset: ?>>
#id = affine_map<(i) -> (i)>
func.func private @may_stop() attributes {memfx.effects = #memfx.effects<may_not_return>}

// CHECK-LABEL: @keep_if_original_is_read(
// CHECK-COUNT-2: memref.copy
// WHY: KeptCopy {{.*}}=keep_if_original_is_read {{.*}} target may be in use
func.func @keep_if_original_is_read(%a: !m, %i: index, %j: index, %x: i32) -> i32 {
  %t = memref.alloc() : !m
  memref.copy %a, %t : !m to !m
  memref.store %x, %t[%i] : !m
  %old = memref.load %a[%j] : !m
  memref.copy %t, %a : !m to !m
  return %old : i32
}

// CHECK-LABEL: @keep_if_original_is_written(
// CHECK-COUNT-2: memref.copy
func.func @keep_if_original_is_written(%a: !m, %b: !m, %i: index, %x: i32) {
  %t = memref.alloc() : !m
  memref.copy %a, %t : !m to !m
  memref.store %x, %b[%i] : !m
  memref.store %x, %t[%i] : !m
  memref.copy %t, %a : !m to !m
  return
}

// CHECK-LABEL: @keep_if_copy_back_may_not_run(
// CHECK-COUNT-2: memref.copy
// WHY: KeptCopy {{.*}}=keep_if_copy_back_may_not_run {{.*}}it may not run
func.func @keep_if_copy_back_may_not_run(%a: !m, %c: i1, %i: index, %x: i32) {
  %t = memref.alloc() : !m
  memref.copy %a, %t : !m to !m
  memref.store %x, %t[%i] : !m
  scf.if %c {
    memref.copy %t, %a : !m to !m
  }
  return
}

// CHECK-LABEL: @keep_trip_to_another_place(
// CHECK-COUNT-2: memref.copy
func.func @keep_trip_to_another_place(%a: !m, %i: index, %j: index, %x: i32) {
  %from = memref.subview %a[%i] [4] [1] : !m to !half
  %to = memref.subview %a[%j] [4] [1] : !m to !half
  %t = memref.alloc() : memref<4xi32>
  memref.copy %from, %t : !half to memref<4xi32>
  memref.store %x, %t[%i] : memref<4xi32>
  memref.copy %t, %to : memref<4xi32> to !half
  return
}

// CHECK-LABEL: @keep_part_that_a_later_iteration_reads(
// CHECK: memref.copy
func.func @keep_part_that_a_later_iteration_reads(%out: !half, %x: i32) {
  %t = memref.alloc() : memref<16xi32>
  linalg.fill ins(%x : i32) outs(%t : memref<16xi32>)
  affine.for %i = 4 to 16 step 4 {
    %before = affine.load %t[%i - 1] : memref<16xi32>
    %next = arith.addi %before, %x : i32
    %part = memref.subview %t[%i] [4] [1] : memref<16xi32> to !half
    affine.for %j = 0 to 4 {
      affine.store %next, %part[%j] : !half
    }
    memref.copy %part, %out : !half to !half
    func.call @may_stop() : () -> ()
  }
  return
}

// An op that overwrites a copy reads the source only if it is elementwise.
// CHECK-LABEL: @keep_copy_that_is_transposed_in_place(
// CHECK: memref.copy
func.func @keep_copy_that_is_transposed_in_place(%a: memref<4x4xi32>) -> memref<4x4xi32> {
  %t = memref.alloc() : memref<4x4xi32>
  memref.copy %a, %t : memref<4x4xi32> to memref<4x4xi32>
  linalg.transpose ins(%t : memref<4x4xi32>) outs(%t : memref<4x4xi32>) permutation = [1, 0]
  return %t : memref<4x4xi32>
}
