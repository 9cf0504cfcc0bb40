// RUN: dse-opt %s --memssa-forward | FileCheck %s --implicit-check-not=.load

// Arguments may alias unless the IR says otherwise.

memref.global @global : memref<i32>

// CHECK-LABEL: @forward_if_all_calls_agree(
// CHECK:       return %arg2
func.func private @forward_if_all_calls_agree(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_if_one_call_passes_a_view(
// CHECK:       memref.load
func.func private @keep_if_one_call_passes_a_view(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_if_one_call_passes_anything(
// CHECK:       memref.load
func.func private @keep_if_one_call_passes_anything(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_if_address_is_taken(
// CHECK:       memref.load
func.func private @keep_if_address_is_taken(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_if_public(
// CHECK:       memref.load
func.func @keep_if_public(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

func.func @caller(%any: memref<i32>, %own: memref<i32> {llvm.noalias}, %x: i32) -> ((memref<i32>, memref<i32>, i32, i32) -> i32) {
  %s = memref.alloca() : memref<i32>
  %t = memref.alloc() : memref<i32>
  %g = memref.get_global @global : memref<i32>
  %view = memref.assume_alignment %s, 4 : memref<i32>
  %r0 = call @forward_if_all_calls_agree(%s, %t, %x, %x) : (memref<i32>, memref<i32>, i32, i32) -> i32
  %r1 = call @forward_if_all_calls_agree(%g, %own, %x, %x) : (memref<i32>, memref<i32>, i32, i32) -> i32
  %r2 = call @keep_if_one_call_passes_a_view(%s, %t, %x, %x) : (memref<i32>, memref<i32>, i32, i32) -> i32
  %r3 = call @keep_if_one_call_passes_a_view(%s, %view, %x, %x) : (memref<i32>, memref<i32>, i32, i32) -> i32
  %r4 = call @keep_if_one_call_passes_anything(%s, %t, %x, %x) : (memref<i32>, memref<i32>, i32, i32) -> i32
  %r5 = call @keep_if_one_call_passes_anything(%g, %any, %x, %x) : (memref<i32>, memref<i32>, i32, i32) -> i32
  %r6 = call @keep_if_address_is_taken(%s, %t, %x, %x) : (memref<i32>, memref<i32>, i32, i32) -> i32
  %r7 = call @keep_if_public(%s, %t, %x, %x) : (memref<i32>, memref<i32>, i32, i32) -> i32
  %f = constant @keep_if_address_is_taken : (memref<i32>, memref<i32>, i32, i32) -> i32
  return %f : (memref<i32>, memref<i32>, i32, i32) -> i32
}

// CHECK-LABEL: @forward_distinct_objects(
// CHECK:       return %arg2
func.func @forward_distinct_objects(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  %p, %q = memref.distinct_objects %a, %b : memref<i32>, memref<i32>
  memref.store %x, %p[] : memref<i32>
  memref.store %y, %q[] : memref<i32>
  %v = memref.load %p[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_after_choice_of_either(
// CHECK:       memref.load
func.func @keep_after_choice_of_either(%a: memref<i32>, %b: memref<i32>, %c: i1, %x: i32, %y: i32) -> i32 {
  %p, %q = memref.distinct_objects %a, %b : memref<i32>, memref<i32>
  %either = arith.select %c, %q, %p : memref<i32>
  memref.store %x, %p[] : memref<i32>
  memref.store %y, %either[] : memref<i32>
  %v = memref.load %p[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_between_two_promises(
// CHECK:       memref.load
func.func @keep_between_two_promises(%a: memref<i32>, %b: memref<i32>, %c: memref<i32>, %x: i32, %y: i32) -> i32 {
  %p:2 = memref.distinct_objects %a, %c : memref<i32>, memref<i32>
  %q:2 = memref.distinct_objects %c, %b : memref<i32>, memref<i32>
  memref.store %x, %p#0[] : memref<i32>
  memref.store %y, %q#1[] : memref<i32>
  %v = memref.load %p#0[] : memref<i32>
  return %v : i32
}
