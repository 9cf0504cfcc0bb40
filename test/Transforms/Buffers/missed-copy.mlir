// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// Only the copy shows that its target is usable, and it may not run.

// CHECK-LABEL: @keep_host_that_may_be_freed(
// CHECK: memref.copy
func.func @keep_host_that_may_be_freed(%c: i1, %ok: i1, %v: f32, %i: index) -> memref<4xf32> {
  %h = memref.alloc() : memref<4xf32>
  scf.if %c {
    memref.dealloc %h : memref<4xf32>
  }
  %t = memref.alloca() : memref<4xf32>
  memref.store %v, %t[%i] : memref<4xf32>
  cf.assert %ok, "freed"
  memref.copy %t, %h : memref<4xf32> to memref<4xf32>
  return %h : memref<4xf32>
}

// CHECK-LABEL: @keep_host_freed_by_earlier_iteration(
// CHECK: memref.copy
func.func @keep_host_freed_by_earlier_iteration(%n: index, %v: f32) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %h = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %n step %c1 {
    %t = memref.alloca() : memref<4xf32>
    memref.store %v, %t[%i] : memref<4xf32>
    %ok = arith.cmpi eq, %i, %c0 : index
    cf.assert %ok, "freed"
    memref.copy %t, %h : memref<4xf32> to memref<4xf32>
    %x = memref.load %h[%i] : memref<4xf32>
    vector.print %x : f32
    memref.dealloc %h : memref<4xf32>
  }
  return %h : memref<4xf32>
}

// CHECK-LABEL: @remove_with_host_freed_later(
// CHECK-NOT: memref.copy
// CHECK: return
func.func @remove_with_host_freed_later(%ok: i1, %v: f32, %i: index) -> f32 {
  %h = memref.alloc() : memref<4xf32>
  %t = memref.alloca() : memref<4xf32>
  memref.store %v, %t[%i] : memref<4xf32>
  cf.assert %ok, "stop"
  memref.copy %t, %h : memref<4xf32> to memref<4xf32>
  affine.store %v, %h[0] : memref<4xf32>
  %x = memref.load %h[%i] : memref<4xf32>
  memref.dealloc %h : memref<4xf32>
  return %x : f32
}

// CHECK-LABEL: @keep_conditional_promise(
// CHECK: scf.if
// CHECK-NEXT: memref.assume_alignment
// CHECK-NEXT: memref.copy
func.func @keep_conditional_promise(%c: i1, %v: f32, %i: index) -> memref<4xf32> {
  %h = memref.alloc() : memref<4xf32>
  %t = memref.alloca() : memref<4xf32>
  memref.store %v, %t[%i] : memref<4xf32>
  scf.if %c {
    %a = memref.assume_alignment %h, 64 : memref<4xf32>
    memref.copy %t, %a : memref<4xf32> to memref<4xf32>
  }
  return %h : memref<4xf32>
}
