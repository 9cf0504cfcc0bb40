// RUN: dse-opt %s --memssa-forward=vectorizer=false | FileCheck %s --implicit-check-not=.load

// Values go around loops, also to the next iteration's address.

// CHECK-LABEL: @forward_for(
// CHECK:       %[[R:.*]] = scf.for {{.*}} iter_args(%[[V:.*]] = %arg2)
// CHECK:       %[[W:.*]] = arith.addi %[[V]], %[[V]]
// CHECK:       scf.yield %[[W]]
// CHECK:       return %[[R]]
func.func @forward_for(%a: memref<i32>, %n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %a[] : memref<i32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %a[] : memref<i32>
  }
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @forward_while(
// CHECK:       %[[R:.*]] = scf.while (%[[V:.*]] = %arg1)
// CHECK:       %[[C:.*]] = arith.cmpi slt, %[[V]]
// CHECK:       scf.condition(%[[C]]) %[[V]]
// CHECK:       ^bb0(%[[U:.*]]: i32)
// CHECK:       %[[W:.*]] = arith.addi %[[U]], %[[U]]
// CHECK:       scf.yield %[[W]]
// CHECK:       return %[[R]]
func.func @forward_while(%a: memref<i32>, %x: i32, %limit: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  scf.while : () -> () {
    %v = memref.load %a[] : memref<i32>
    %c = arith.cmpi slt, %v, %limit : i32
    scf.condition(%c)
  } do {
    %u = memref.load %a[] : memref<i32>
    %w = arith.addi %u, %u : i32
    memref.store %w, %a[] : memref<i32>
    scf.yield
  }
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @forward_past_no_trip(
// CHECK:       return %arg1
func.func @forward_past_no_trip(%a: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  affine.for %i = 0 to 0 {
    memref.store %y, %a[] : memref<i32>
  }
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @forward_from_one_trip(
// CHECK:       %[[R:.*]] = affine.for
// CHECK:       %[[W:.*]] = arith.addi %arg1, %arg1
// CHECK:       affine.yield %[[W]]
// CHECK:       return %[[R]]
func.func @forward_from_one_trip(%a: memref<i32>, %x: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  affine.for %i = 0 to 1 {
    %v = memref.load %a[] : memref<i32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %a[] : memref<i32>
  }
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @keep_after_loop_that_may_not_run(
// CHECK:       memref.load
func.func @keep_after_loop_that_may_not_run(%a: memref<i32>, %n: index, %x: i32) -> i32 {
  affine.for %i = 0 to %n {
    memref.store %x, %a[] : memref<i32>
  }
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @forward_recurrence(
// CHECK:       affine.for {{.*}} iter_args(%[[V:.*]] = %arg2)
// CHECK:       %[[W:.*]] = arith.addi %[[V]], %[[V]]
// CHECK:       affine.yield %[[W]]
func.func @forward_recurrence(%a: memref<8xi32>, %n: index, %x: i32) {
  affine.store %x, %a[0] : memref<8xi32>
  affine.for %i = 1 to %n {
    %v = affine.load %a[%i - 1] : memref<8xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %a[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @keep_if_step_skips_the_store(
// CHECK:       affine.for
// CHECK-NEXT:  affine.load
func.func @keep_if_step_skips_the_store(%a: memref<8xi32>, %n: index, %x: i32) {
  affine.store %x, %a[0] : memref<8xi32>
  affine.for %i = 1 to %n step 2 {
    %v = affine.load %a[%i - 1] : memref<8xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %a[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @forward_stencil(
// CHECK:       %[[FIRST:.*]] = memref.load
// CHECK:       scf.for %[[I:.*]] = {{.*}} iter_args(%[[LEFT:.*]] = %[[FIRST]])
// CHECK-NEXT:  %[[OWN:.*]] = memref.load %arg0[%[[I]]]
// CHECK-NEXT:  arith.addi %[[LEFT]], %[[OWN]]
// CHECK:       scf.yield %[[OWN]]
func.func @forward_stencil(%a: memref<8xi32>, %b: memref<8xi32> {llvm.noalias}) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    %before = arith.subi %i, %c1 : index
    %left = memref.load %a[%before] : memref<8xi32>
    %own = memref.load %a[%i] : memref<8xi32>
    %sum = arith.addi %left, %own : i32
    memref.store %sum, %b[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @keep_stencil_whose_output_may_alias(
// CHECK:       scf.for
// CHECK-COUNT-2:memref.load
func.func @keep_stencil_whose_output_may_alias(%a: memref<8xi32>, %b: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    %before = arith.subi %i, %c1 : index
    %left = memref.load %a[%before] : memref<8xi32>
    %own = memref.load %a[%i] : memref<8xi32>
    %sum = arith.addi %left, %own : i32
    memref.store %sum, %b[%i] : memref<8xi32>
  }
  return
}

// The loop may not run, and then the load may trap.
// CHECK-LABEL: @keep_first_load_in_loop(
// CHECK:       affine.for
// CHECK-NEXT:  memref.load
func.func @keep_first_load_in_loop(%a: memref<i32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = memref.load %a[] : memref<i32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %a[] : memref<i32>
  }
  return
}
