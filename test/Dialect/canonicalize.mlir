// RUN: dse-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @offsets
// CHECK-NEXT: %[[SUM:.*]] = memfx.offset %arg0, 20
// CHECK-NEXT: return %[[SUM]], %arg0
func.func @offsets(%p: !memfx.ptr) -> (!memfx.ptr, !memfx.ptr) {
  %three = arith.constant 3 : index
  %a = memfx.offset %p, 8
  %b = memfx.offset %a, %three * 4
  %c = memfx.offset %b, -20
  return %b, %c : !memfx.ptr, !memfx.ptr
}

// CHECK-LABEL: @sizes
func.func @sizes(%byte: i8) {
  %three = arith.constant 3 : index
  %negative = arith.constant -1 : index
  %huge = arith.constant 0x4000000000000000 : index
  // CHECK: memfx.alloca 12
  %p = memfx.alloca %three * 4
  // CHECK: memfx.alloc 3
  %q = memfx.alloc %three
  // CHECK: memfx.copy %{{.*}} to %{{.*}}, 3
  memfx.copy %p to %q, %three
  // CHECK: memfx.fill %arg0, %{{.*}}, %c-1
  memfx.fill %byte, %p, %negative
  // CHECK: memfx.fill %arg0, %{{.*}}, %{{.*}} * 4
  memfx.fill %byte, %p, %huge * 4
  return
}

// CHECK-LABEL: @casts
// CHECK-NEXT: return %arg0, %arg0, %arg1
func.func @casts(%p: !memfx.ptr, %raw: !llvm.ptr) -> (!memfx.ptr, !memfx.ptr, !llvm.ptr) {
  %m = memfx.to_memref %p : memref<4xf32>
  %a = memfx.from_memref %m : memref<4xf32>
  %l = memfx.to_llvm %p
  %b = memfx.from_llvm %l
  %q = memfx.from_llvm %raw
  %c = memfx.to_llvm %q
  return %a, %b, %c : !memfx.ptr, !memfx.ptr, !llvm.ptr
}

// CHECK-LABEL: @writes_that_change_nothing
// CHECK-NEXT: memfx.copy volatile
// CHECK-NEXT: memfx.copy {{.*}} {memfx.keep}
// CHECK-NEXT: return
func.func @writes_that_change_nothing(%p: !memfx.ptr, %byte: i8) {
  memfx.fill %byte, %p, 0
  memfx.copy %p to %p, 8
  memfx.copy volatile %p to %p, 8
  memfx.copy %p to %p, 8 {memfx.keep}
  return
}

// CHECK-LABEL: module @graph_region
// CHECK-NEXT: %[[OWN:.*]] = memfx.offset %[[OWN]], 0
module @graph_region {
  %own = memfx.offset %own, 0
  %other = memfx.offset %own, 8
  memfx.free %other
}
