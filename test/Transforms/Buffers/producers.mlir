// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// Whatever fills a temporary writes to the target of its copy.

!row = memref<8xf32>
!slice = memref<8xf32, strided<[1], offset: ?>>
!inner = memref<8xf32, strided<[1], offset: 1>>

func.func private @produce(%out: !row, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %out[%i] : !row
  }
  return
}

// CHECK-LABEL: @linalg_into_subview
// CHECK-NEXT: %[[S:.*]] = memref.subview %arg1[%arg2]
// CHECK-NEXT: linalg.exp ins(%arg0 : memref<8xf32>) outs(%[[S]]
// CHECK-NEXT: return
func.func @linalg_into_subview(%in: !row {llvm.noalias}, %out: memref<64xf32>, %i: index) {
  %t = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%t : !row)
  %s = memref.subview %out[%i] [8] [1] : memref<64xf32> to !slice
  memref.copy %t, %s : !row to !slice
  memref.dealloc %t : !row
  return
}

// CHECK-LABEL: @keep_input_may_be_target
// CHECK: memref.copy
func.func @keep_input_may_be_target(%in: !row, %out: !row) {
  %t = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%t : !row)
  memref.copy %t, %out : !row to !row
  return
}

// CHECK-LABEL: @keep_target_known_late
// CHECK: memref.copy
func.func @keep_target_known_late(%in: !row, %out: memref<64xf32> {llvm.noalias}, %at: memref<index>) {
  %t = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%t : !row)
  %i = memref.load %at[] : memref<index>
  %s = memref.subview %out[%i] [8] [1] : memref<64xf32> to !slice
  memref.copy %t, %s : !row to !slice
  return
}

// CHECK-LABEL: @keep_target_with_shared_elements
// CHECK: memref.copy
func.func @keep_target_with_shared_elements(%in: !row {llvm.noalias}, %out: memref<8xf32, strided<[?]>>) {
  %t = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%t : !row)
  linalg.exp ins(%t : !row) outs(%t : !row)
  memref.copy %t, %out : !row to memref<8xf32, strided<[?]>>
  return
}

// CHECK-LABEL: @keep_other_memory_space
// CHECK: memref.copy
func.func @keep_other_memory_space(%in: !row {llvm.noalias}, %out: memref<8xf32, 1>) {
  %t = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%t : !row)
  memref.copy %t, %out : !row to memref<8xf32, 1>
  return
}

// CHECK-LABEL: @padding
// CHECK-NEXT: %[[P:.*]] = memref.alloc() : memref<10xf32>
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: %[[S:.*]] = memref.subview %[[P]]
// CHECK-NEXT: linalg.exp ins(%arg0 : memref<8xf32>) outs(%[[S]]
// CHECK-NEXT: return
func.func @padding(%in: !row, %pad: f32) -> memref<10xf32> {
  %t = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%t : !row)
  %p = memref.alloc() : memref<10xf32>
  linalg.fill ins(%pad : f32) outs(%p : memref<10xf32>)
  %s = memref.subview %p[1] [8] [1] : memref<10xf32> to !inner
  memref.copy %t, %s : !row to !inner
  return %p : memref<10xf32>
}

// CHECK-LABEL: @keep_target_read_between
// CHECK: memref.copy
func.func @keep_target_read_between(%in: !row {llvm.noalias}, %out: !row, %i: index) -> f32 {
  %t = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%t : !row)
  %old = memref.load %out[%i] : !row
  memref.copy %t, %out : !row to !row
  return %old : f32
}

// CHECK-LABEL: @out_parameter
// CHECK-NEXT: call @produce(%arg0,
// CHECK-NEXT: return
func.func @out_parameter(%out: !row {llvm.noalias}, %x: f32) {
  %t = memref.alloc() : !row
  func.call @produce(%t, %x) : (!row, f32) -> ()
  memref.copy %t, %out : !row to !row
  return
}

// CHECK-LABEL: @keep_callee_needs_layout
// CHECK: memref.copy
func.func @keep_callee_needs_layout(%out: !inner {llvm.noalias}, %x: f32) {
  %t = memref.alloc() : !row
  func.call @produce(%t, %x) : (!row, f32) -> ()
  memref.copy %t, %out : !row to !inner
  return
}

// CHECK-LABEL: @reshaped
// CHECK-NEXT: %[[R:.*]] = memref.reinterpret_cast %arg1
// CHECK-NEXT: linalg.exp ins(%arg0 : memref<2x4xf32>) outs(%[[R]]
// CHECK-NEXT: return
func.func @reshaped(%in: memref<2x4xf32> {llvm.noalias}, %out: !row) {
  %t = memref.alloc() : memref<2x4xf32>
  linalg.exp ins(%in : memref<2x4xf32>) outs(%t : memref<2x4xf32>)
  %flat = memref.collapse_shape %t [[0, 1]] : memref<2x4xf32> into !row
  memref.copy %flat, %out : !row to !row
  return
}

// CHECK-LABEL: @dynamic_size
// CHECK-NEXT: linalg.exp ins(%arg0 : memref<?xf32>) outs(%arg1
// CHECK-NEXT: return
func.func @dynamic_size(%in: memref<?xf32> {llvm.noalias}, %out: memref<?xf32>, %n: index) {
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.exp ins(%in : memref<?xf32>) outs(%t : memref<?xf32>)
  memref.copy %t, %out : memref<?xf32> to memref<?xf32>
  return
}

// CHECK-LABEL: @lives_meet_at_copy
// CHECK-NEXT: %[[B:.*]] = memref.alloc()
// CHECK-NEXT: linalg.exp ins(%arg0 : memref<8xf32>) outs(%[[B]]
// CHECK-NEXT: memref.store
// CHECK-NEXT: return %[[B]]
func.func @lives_meet_at_copy(%in: !row, %x: f32, %i: index) -> !row {
  %a = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%a : !row)
  %b = memref.alloc() : !row
  memref.copy %a, %b : !row to !row
  memref.dealloc %a : !row
  memref.store %x, %b[%i] : !row
  return %b : !row
}

// CHECK-LABEL: @keep_lives_overlap
// CHECK: memref.copy
func.func @keep_lives_overlap(%in: !row, %x: f32, %i: index) -> (!row, f32) {
  %a = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%a : !row)
  %b = memref.alloc() : !row
  memref.copy %a, %b : !row to !row
  memref.store %x, %b[%i] : !row
  %old = memref.load %a[%i] : !row
  return %b, %old : !row, f32
}

// Only one of the two may move to %out: the first is read after the second is
// written.
// CHECK-LABEL: @keep_one_of_two_tenants
// CHECK: memref.copy
func.func @keep_one_of_two_tenants(%in: !row {llvm.noalias}, %out: !row, %i: index) -> f32 {
  %a = memref.alloc() : !row
  %b = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%a : !row)
  memref.copy %a, %out : !row to !row
  linalg.abs ins(%in : !row) outs(%b : !row)
  %v = memref.load %a[%i] : !row
  memref.copy %b, %out : !row to !row
  return %v : f32
}

memref.global "private" @unread : !row = uninitialized

// CHECK-LABEL: @keep_global_unread
// CHECK: linalg.exp
// CHECK-NEXT: memref.load %alloc
func.func @keep_global_unread(%in: !row, %i: index) -> f32 {
  %t = memref.alloc() : !row
  linalg.exp ins(%in : !row) outs(%t : !row)
  %v = memref.load %t[%i] : !row
  %g = memref.get_global @unread : !row
  memref.copy %t, %g : !row to !row
  return %v : f32
}

// CHECK-LABEL: @views_of_temporary
// CHECK-NEXT: %[[ROW:.*]] = memref.subview %arg1[1, 0] [1, 8] [1, 1] {{.*}} to memref<8xf32, strided<[2], offset: 37>>
// CHECK-NEXT: memref.expand_shape %[[ROW]] {{.*}} into memref<2x4xf32, strided<[8, 2], offset: 37>>
// CHECK-NOT: memref.copy
func.func @views_of_temporary(%in: memref<2x4xf32> {llvm.noalias}, %out: memref<2x8xf32, strided<[32, 2], offset: 5>>) {
  %t = memref.alloc() : memref<2x8xf32>
  %row = memref.subview %t[1, 0] [1, 8] [1, 1] : memref<2x8xf32> to memref<8xf32, strided<[1], offset: 8>>
  %tile = memref.expand_shape %row [[0, 1]] output_shape [2, 4] : memref<8xf32, strided<[1], offset: 8>> into memref<2x4xf32, strided<[4, 1], offset: 8>>
  linalg.exp ins(%in : memref<2x4xf32>) outs(%tile : memref<2x4xf32, strided<[4, 1], offset: 8>>)
  memref.copy %t, %out : memref<2x8xf32> to memref<2x8xf32, strided<[32, 2], offset: 5>>
  return
}

// CHECK-LABEL: @keep_view_needs_dense_rows
// CHECK: memref.copy
func.func @keep_view_needs_dense_rows(%in: !row {llvm.noalias}, %out: memref<2x4xf32, strided<[16, 1]>>) {
  %t = memref.alloc() : memref<2x4xf32>
  %flat = memref.collapse_shape %t [[0, 1]] : memref<2x4xf32> into !row
  linalg.exp ins(%in : !row) outs(%flat : !row)
  memref.copy %t, %out : memref<2x4xf32> to memref<2x4xf32, strided<[16, 1]>>
  return
}
