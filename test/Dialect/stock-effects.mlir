// RUN: dse-opt %s --cse --canonicalize | FileCheck %s

#read = #memfx.access<reads(4 bytes)>
#nothing = #memfx.effects<>

func.func private @f(!memfx.ptr) -> i32
func.func private @make() -> !memfx.ptr

// CHECK-LABEL: @remove_unused
// CHECK-NEXT: return
func.func @remove_unused(%p: !memfx.ptr) {
  %a = memfx.alloca 4
  %b = memfx.alloc 4
  %x = memfx.load %p : i32
  %y = memfx.call @f(%p) {memfx.effects = #nothing} : (!memfx.ptr {memfx.pointer = #read}) -> i32
  return
}

// CHECK-LABEL: @keep_unused
// CHECK-COUNT-3: memfx.load
// CHECK-COUNT-5: memfx.call
func.func @keep_unused(%p: !memfx.ptr) {
  %a = memfx.load volatile %p : i32
  %b = memfx.load atomic monotonic %p align 4 : i32
  %c = memfx.load %p {memfx.keep} : i32
  %d = memfx.call @f(%p) : (!memfx.ptr {memfx.pointer = #read}) -> i32
  %e = memfx.call @f(%p) {memfx.effects = #nothing} : (!memfx.ptr) -> i32
  %f = memfx.call @f(%p) {memfx.effects = #nothing, memfx.keep} : (!memfx.ptr {memfx.pointer = #read}) -> i32
  %g = memfx.call @f(%p) {memfx.effects = #memfx.effects<may_loop>} : (!memfx.ptr {memfx.pointer = #read}) -> i32
  %h = memfx.call @make() {memfx.effects = #nothing} : () -> (!memfx.ptr {memfx.result = #memfx.fresh<>})
  return
}

// CHECK-LABEL: @merge_reads
// CHECK: return %[[X:[0-9]+]], %[[X]], %[[Y:[0-9]+]], %[[Y]] :
func.func @merge_reads(%p: !memfx.ptr) -> (i32, i32, i32, i32) {
  %a = memfx.load %p : i32
  %c = memfx.call @f(%p) {memfx.effects = #nothing} : (!memfx.ptr {memfx.pointer = #read}) -> i32
  %b = memfx.load %p : i32
  %d = memfx.call @f(%p) {memfx.effects = #nothing} : (!memfx.ptr {memfx.pointer = #read}) -> i32
  return %a, %b, %c, %d : i32, i32, i32, i32
}

// CHECK-LABEL: @keep_loads_apart
// CHECK-COUNT-3: memfx.load %arg0
func.func @keep_loads_apart(%p: !memfx.ptr, %flag: !memfx.ptr) -> (i32, i32, i32) {
  %a = memfx.load %p : i32
  memfx.fence acquire
  %b = memfx.load %p : i32
  %ready = memfx.load atomic acquire %flag align 4 : i32
  %c = memfx.load %p : i32
  return %a, %b, %c : i32, i32, i32
}

// CHECK-LABEL: @keep_fresh_objects_apart
// CHECK-COUNT-2: memfx.call
func.func @keep_fresh_objects_apart() -> (!memfx.ptr, !memfx.ptr) {
  %a = memfx.call @make() {memfx.effects = #nothing} : () -> (!memfx.ptr {memfx.result = #memfx.fresh<removable>})
  %b = memfx.call @make() {memfx.effects = #nothing} : () -> (!memfx.ptr {memfx.result = #memfx.fresh<removable>})
  return %a, %b : !memfx.ptr, !memfx.ptr
}
