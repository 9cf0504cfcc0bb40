// RUN: dse-opt %s --memssa-dse | FileCheck %s

// CHECK-LABEL: @trim_fill
// CHECK: %[[START:.*]] = memfx.offset %arg0, 8
// CHECK: memfx.fill %arg1, %[[START]], 48
func.func @trim_fill(%p: !memfx.ptr, %byte: i8, %x: i64) {
  %c16 = arith.constant 16 : index
  memfx.fill %byte, %p, %c16 * 4
  memfx.store %x, %p : i64
  %last = memfx.offset %p, 56
  memfx.store %x, %last : i64
  return
}

// CHECK-LABEL: @trim_copy
// CHECK: %[[SOURCE:.*]] = memfx.offset %arg0, 8
// CHECK: %[[TARGET:.*]] = memfx.offset %arg1, 8
// CHECK: memfx.copy %[[SOURCE]] to %[[TARGET]], 48
func.func @trim_copy(%source: !memfx.ptr, %p: !memfx.ptr, %x: i64) {
  memfx.copy %source to %p, 64
  memfx.store %x, %p : i64
  %last = memfx.offset %p, 56
  memfx.store %x, %last : i64
  return
}

// CHECK-LABEL: @keep_pinned_whole
// CHECK: memfx.fill %arg1, %arg0, 64
func.func @keep_pinned_whole(%p: !memfx.ptr, %byte: i8, %x: i64) {
  memfx.fill %byte, %p, 64 {memfx.keep}
  memfx.store %x, %p : i64
  return
}

// CHECK-LABEL: @make_zeroed
// CHECK: memfx.alloc zeroed %arg0
// CHECK-NEXT: return
func.func @make_zeroed(%n: index) -> !memfx.ptr {
  %zero = arith.constant 0 : i8
  %p = memfx.alloc %n
  memfx.fill %zero, %p, %n
  return %p : !memfx.ptr
}

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
  // CHECK-LABEL: @merge_constants
  // CHECK: %[[BOTH:.*]] = arith.constant 513 : i32
  // CHECK: memfx.store %[[BOTH]], %arg0
  // CHECK-NOT: memfx.store
  func.func @merge_constants(%p: !memfx.ptr) {
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i8
    %second = memfx.offset %p, 1
    memfx.store %one, %p : i32
    memfx.store %two, %second : i8
    return
  }
}
