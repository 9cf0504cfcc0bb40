// Where the target or the module decides a size, none is assumed.
// RUN: %fir-opt %s --split-input-file --pass-pipeline='builtin.module(memssa-dse)' \
// RUN:   | FileCheck %s

// On i386 the second field is at offset 4, and not at 8.
// CHECK-LABEL: @keep_on_i386
// CHECK-COUNT-2: fir.store
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<4xi64>>} {
  func.func @keep_on_i386(%p: !fir.ref<!fir.type<t{a:i32,b:i64}>>, %v: i64) -> i32 {
    %c1 = arith.constant 1 : index
    %b = fir.coordinate_of %p, b : (!fir.ref<!fir.type<t{a:i32,b:i64}>>) -> !fir.ref<i64>
    fir.store %v to %b : !fir.ref<i64>
    %words = fir.convert %p : (!fir.ref<!fir.type<t{a:i32,b:i64}>>) -> !fir.ref<!fir.array<3xi32>>
    %word = fir.coordinate_of %words, %c1 : (!fir.ref<!fir.array<3xi32>>, index) -> !fir.ref<i32>
    %0 = fir.load %word : !fir.ref<i32>
    %1 = arith.extsi %0 : i32 to i64
    fir.store %1 to %b : !fir.ref<i64>
    return %0 : i32
  }
}

// -----

// This logical takes eight bytes.
// CHECK-LABEL: @keep_with_kind_map
// CHECK-COUNT-2: fir.store
module attributes {fir.kindmap = "l4:64"} {
  func.func @keep_with_kind_map(%p: !fir.ref<!fir.logical<4>>, %a: !fir.logical<4>, %b: i32) {
    fir.store %a to %p : !fir.ref<!fir.logical<4>>
    %q = fir.convert %p : (!fir.ref<!fir.logical<4>>) -> !fir.ref<i32>
    fir.store %b to %q : !fir.ref<i32>
    return
  }
}
