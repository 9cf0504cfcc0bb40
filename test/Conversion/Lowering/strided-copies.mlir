// RUN: dse-opt %s --memssa-prepare-lowering | FileCheck %s

!part = memref<6x4xf32, strided<[8, 1], offset: 9>>

// CHECK-LABEL: @rows_of_sides_that_are_apart
// CHECK: scf.for
// CHECK-NOT: scf.for
// CHECK: memref.copy {{.*}} : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
func.func @rows_of_sides_that_are_apart(%a: !part) -> memref<6x4xf32> {
  %b = memref.alloc() : memref<6x4xf32>
  memref.copy %a, %b : !part to memref<6x4xf32>
  return %b : memref<6x4xf32>
}

// CHECK-LABEL: @elements_of_sides_that_may_overlap
// CHECK-COUNT-2: scf.for
// CHECK-NEXT: memref.load {{.*}} {alignment = 1 : i64}
// CHECK-NEXT: memref.store {{.*}} {alignment = 1 : i64}
// CHECK-NOT: memref.copy
func.func @elements_of_sides_that_may_overlap(%a: !part, %b: memref<6x4xf32>) {
  memref.copy %a, %b : !part to memref<6x4xf32>
  return
}

// CHECK-LABEL: @contiguous_dimensions_collapse
// CHECK: scf.for
// CHECK-NOT: scf.for
// CHECK: memref.copy {{.*}} : memref<12xf32,
func.func @contiguous_dimensions_collapse(%a: memref<2x5x1x4x3xf32, strided<[100, 20, 7, 3, 1]>>)
    -> memref<2x5x1x4x3xf32> {
  %b = memref.alloc() : memref<2x5x1x4x3xf32>
  memref.copy %a, %b : memref<2x5x1x4x3xf32, strided<[100, 20, 7, 3, 1]>> to memref<2x5x1x4x3xf32>
  return %b : memref<2x5x1x4x3xf32>
}

// CHECK-LABEL: @dynamic_outer_size_collapses
// CHECK: scf.for
// CHECK-NEXT: memref.load
func.func @dynamic_outer_size_collapses(%a: memref<?x4xf32, strided<[4, 1], offset: ?>>, %b: memref<?x4xf32>) {
  memref.copy %a, %b : memref<?x4xf32, strided<[4, 1], offset: ?>> to memref<?x4xf32>
  return
}

// CHECK-LABEL: @keep_memcpy
// CHECK-NEXT: memref.copy
func.func @keep_memcpy(%a: memref<2x8xf32, strided<[8, 1], offset: ?>>, %b: memref<2x8xf32>) {
  memref.copy %a, %b : memref<2x8xf32, strided<[8, 1], offset: ?>> to memref<2x8xf32>
  return
}

// CHECK-LABEL: @keep_pinned
// CHECK-NEXT: memref.copy
func.func @keep_pinned(%a: !part, %b: memref<6x4xf32>) {
  memref.copy %a, %b {memfx.keep} : !part to memref<6x4xf32>
  return
}

// CHECK-LABEL: @keep_padded_elements
// CHECK-NEXT: memref.copy
func.func @keep_padded_elements(%a: memref<4xi24, strided<[2]>>, %b: memref<4xi24>) {
  memref.copy %a, %b : memref<4xi24, strided<[2]>> to memref<4xi24>
  return
}

// CHECK-LABEL: @keep_unranked
// CHECK-NEXT: memref.copy
func.func @keep_unranked(%a: memref<*xf32>, %b: memref<*xf32>) {
  memref.copy %a, %b : memref<*xf32> to memref<*xf32>
  return
}

// CHECK-LABEL: @keep_in_single_block
// CHECK-NEXT: memref.alloca_scope
// CHECK-NEXT: memref.copy
func.func @keep_in_single_block(%a: !part, %b: memref<6x4xf32>) {
  memref.alloca_scope {
    memref.copy %a, %b : !part to memref<6x4xf32>
  }
  return
}
