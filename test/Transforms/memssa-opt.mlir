// RUN: dse-opt %s --memssa-opt -o %t
// RUN: FileCheck %s < %t
// RUN: dse-opt %t --memssa-opt | diff %t -

// Each step leaves work for another, and a second run finds nothing.

// Forwarding makes the store dead, and then the buffer.
// CHECK-LABEL: @forward_then_remove(
// CHECK-NEXT:  return %arg0
func.func @forward_then_remove(%x: i32) -> i32 {
  %t = memref.alloc() : memref<i32>
  memref.store %x, %t[] : memref<i32>
  %v = memref.load %t[] : memref<i32>
  memref.dealloc %t : memref<i32>
  return %v : i32
}

// Once the loop carries the value, nothing reads the first store.
// CHECK-LABEL: @forward_sink_and_remove(
// CHECK-NOT:   memref.
// CHECK:       %[[R:[0-9]+]]{{.*}} = affine.for {{.*}} iter_args(%{{[^ ]+}} = %arg1
// CHECK-NOT:   memref.
// CHECK:       memref.store %[[R]]{{.*}}, %arg0
// CHECK-NEXT:  return
func.func @forward_sink_and_remove(%a: memref<i32>, %x: i32) {
  memref.store %x, %a[] : memref<i32>
  affine.for %i = 0 to 8 {
    %v = memref.load %a[] : memref<i32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %a[] : memref<i32>
  }
  return
}

// The load can be forwarded only once it reads the source of the copy.
// CHECK-LABEL: @redirect_then_forward(
// CHECK-NEXT:  memref.store
// CHECK-NEXT:  return %arg1
func.func @redirect_then_forward(%a: memref<8xi32>, %x: i32, %i: index) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  memref.store %x, %a[%i] : memref<8xi32>
  memref.copy %a, %t : memref<8xi32> to memref<8xi32>
  %v = memref.load %t[%i] : memref<8xi32>
  return %v : i32
}

// Removing the store that changes nothing clears the way between the loads.
// CHECK-LABEL: @remove_then_forward(
// CHECK-NEXT:  %[[V:.*]] = memref.load %arg0
// CHECK-NEXT:  return %[[V]], %[[V]]
func.func @remove_then_forward(%a: memref<i32>, %b: memref<i32>) -> (i32, i32) {
  %v = memref.load %a[] : memref<i32>
  %same = memref.load %b[] : memref<i32>
  memref.store %same, %b[] : memref<i32>
  %w = memref.load %a[] : memref<i32>
  return %v, %w : i32, i32
}

// CHECK-LABEL: @keep_all_if_arguments_may_alias(
// CHECK:       affine.for
// CHECK-NEXT:  memref.load
// CHECK-NEXT:  arith.addi
// CHECK-NEXT:  memref.store
// CHECK-NEXT:  affine.store
func.func @keep_all_if_arguments_may_alias(%a: memref<i32>, %b: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    %v = memref.load %a[] : memref<i32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %a[] : memref<i32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
