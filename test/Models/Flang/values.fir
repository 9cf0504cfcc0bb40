// Values that later stages of Flang need to find where they were.
// RUN: %fir-opt %s --pass-pipeline='builtin.module(memssa-opt)' | FileCheck %s

!box = !fir.box<!fir.heap<i32>>
!pair = !fir.type<pair{a:i32,b:i32}>

module attributes {dlti.dl_spec = #dlti.dl_spec<
    !llvm.ptr = dense<64> : vector<4xi64>, i64 = dense<64> : vector<2xi64>,
    i128 = dense<128> : vector<2xi64>>} {

// `abstract-result` would move `%x` into the caller's buffer.
// CHECK-LABEL: @keep_returned_record
// CHECK: [[R:%.*]] = fir.alloca
// CHECK: [[V:%.*]] = fir.load [[R]]
// CHECK: return [[V]]
func.func @keep_returned_record(%x: !fir.ref<!pair>) -> !pair {
  %result = fir.alloca !pair
  %0 = fir.load %x : !fir.ref<!pair>
  fir.store %0 to %result : !fir.ref<!pair>
  %1 = fir.load %result : !fir.ref<!pair>
  return %1 : !pair
}

// CHECK-LABEL: @keep_stored_box
// CHECK: [[BOX:%.*]] = fir.load %arg0
// CHECK: fir.box_addr [[BOX]]
func.func @keep_stored_box(%a: !fir.ref<!box>, %v: i32) {
  %memory = fir.allocmem i32
  %0 = fir.embox %memory : (!fir.heap<i32>) -> !box
  fir.store %0 to %a : !fir.ref<!box>
  %1 = fir.load %a : !fir.ref<!box>
  %2 = fir.box_addr %1 : (!box) -> !fir.heap<i32>
  fir.store %v to %2 : !fir.heap<i32>
  return
}

// Flang's `noalias` on a box is about the descriptor.
// CHECK-LABEL: @keep_noalias_box
// CHECK-COUNT-2: fir.store
func.func @keep_noalias_box(%a: !fir.box<i32> {fir.target, llvm.noalias},
                            %b: !fir.ref<i32>, %v: i32) {
  %0 = fir.box_addr %a : (!fir.box<i32>) -> !fir.ref<i32>
  fir.store %v to %0 : !fir.ref<i32>
  %1 = fir.load %b : !fir.ref<i32>
  %2 = arith.addi %1, %v : i32
  fir.store %2 to %0 : !fir.ref<i32>
  return
}

// A temporary may be a shallow copy.
// CHECK-LABEL: @keep_shallow_copy
// CHECK-COUNT-2: fir.store {{.*}} : !fir.heap<i32>
func.func @keep_shallow_copy(%a: !fir.ref<!box> {fir.bindc_name = "a"}, %v: i32) {
  %copy = fir.alloca !box {uniq_name = ".tmp"}
  %0 = fir.load %a : !fir.ref<!box>
  fir.store %0 to %copy : !fir.ref<!box>
  %1 = fir.box_addr %0 : (!box) -> !fir.heap<i32>
  fir.store %v to %1 : !fir.heap<i32>
  %2 = fir.load %copy : !fir.ref<!box>
  %3 = fir.box_addr %2 : (!box) -> !fir.heap<i32>
  %4 = fir.load %3 : !fir.heap<i32>
  %5 = arith.addi %4, %v : i32
  fir.store %5 to %1 : !fir.heap<i32>
  return
}

// CHECK-LABEL: @carry_through_select_case
// CHECK: fir.select_case %arg1 : i32 [#fir.point, %arg2, ^bb2(%arg1 : i32), unit, ^bb1]
// CHECK-NOT: fir.load
// CHECK: return
func.func @carry_through_select_case(%p: !fir.ref<i32>, %a: i32, %b: i32) -> i32 {
  fir.store %a to %p : !fir.ref<i32>
  fir.select_case %a : i32 [#fir.point, %b, ^join, unit, ^other]
^other:
  fir.store %b to %p : !fir.ref<i32>
  cf.br ^join
^join:
  %0 = fir.load %p : !fir.ref<i32>
  return %0 : i32
}

// CHECK-LABEL: @carry_through_select
// CHECK: fir.select %arg1 : i32 [1, ^bb2(%arg1 : i32), 2, ^bb2(%arg1 : i32), unit, ^bb1]
// CHECK-NOT: fir.load
// CHECK: return
func.func @carry_through_select(%p: !fir.ref<i32>, %a: i32, %b: i32) -> i32 {
  fir.store %a to %p : !fir.ref<i32>
  fir.select %a : i32 [1, ^join, 2, ^join, unit, ^other]
^other:
  fir.store %b to %p : !fir.ref<i32>
  cf.br ^join
^join:
  %0 = fir.load %p : !fir.ref<i32>
  return %0 : i32
}

// A loop that is skipped gives its first value as its last.
// CHECK-LABEL: @carry_beside_final_value
// CHECK: fir.do_loop {{.*}} -> (index, i32
// CHECK: } else {
// CHECK-NEXT: fir.result %arg1
func.func @carry_beside_final_value(%p: !fir.ref<i32>, %first: index, %last: index) -> index {
  %c1 = arith.constant 1 : index
  %end = fir.do_loop %i = %first to %last step %c1 -> index {
    %0 = fir.load %p : !fir.ref<i32>
    %1 = arith.addi %0, %0 : i32
    fir.store %1 to %p : !fir.ref<i32>
    %next = arith.addi %i, %c1 : index
    fir.result %next : index
  }
  return %end : index
}

// It may stop early, so it overwrites nothing.
// CHECK-LABEL: @keep_before_iterate_while
// CHECK: fir.store
// CHECK: fir.iterate_while
func.func @keep_before_iterate_while(%p: !fir.ref<!fir.array<4xi32>>, %a: i32, %b: i32, %on: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %last = fir.coordinate_of %p, %c3 : (!fir.ref<!fir.array<4xi32>>, index) -> !fir.ref<i32>
  fir.store %a to %last : !fir.ref<i32>
  %0 = fir.iterate_while (%i = %c0 to %c3 step %c1) and (%ok = %true) {
    %each = fir.coordinate_of %p, %i : (!fir.ref<!fir.array<4xi32>>, index) -> !fir.ref<i32>
    fir.store %b to %each : !fir.ref<i32>
    fir.result %on : i1
  }
  return
}
}
