// RUN: dse-opt %s --memssa-forward | FileCheck %s --implicit-check-not=.load

// A load takes the value of earlier loads, or moves to the edge that has none.

func.func private @may_stop() attributes {memfx.effects = #memfx.effects<may_not_return>}

// CHECK-LABEL: @forward_load(
// CHECK:       %[[V:.*]] = memref.load
// CHECK:       return %[[V]], %[[V]]
func.func @forward_load(%a: memref<i32>) -> (i32, i32) {
  %v = memref.load %a[] : memref<i32>
  %w = memref.load %a[] : memref<i32>
  return %v, %w : i32, i32
}

// CHECK-LABEL: @keep_after_store(
// CHECK-COUNT-2:memref.load
func.func @keep_after_store(%a: memref<i32>, %b: memref<i32>, %x: i32) -> (i32, i32) {
  %v = memref.load %a[] : memref<i32>
  memref.store %x, %b[] : memref<i32>
  %w = memref.load %a[] : memref<i32>
  return %v, %w : i32, i32
}

// CHECK-LABEL: @move_to_branch_without_load(
// CHECK:       %[[R:.*]] = scf.if
// CHECK:       %[[V:.*]] = memref.load
// CHECK:       scf.yield %[[V]]
// CHECK:       else
// CHECK:       %[[W:.*]] = memref.load
// CHECK:       scf.yield %[[W]]
// CHECK:       return %[[R]]
func.func @move_to_branch_without_load(%a: memref<i32>, %c: i1, %x: i32) -> i32 {
  scf.if %c {
    %v = memref.load %a[] : memref<i32>
    vector.print %v : i32
  } else {
    vector.print %x : i32
  }
  %w = memref.load %a[] : memref<i32>
  return %w : i32
}

// On the way to ^other, the load would be new and might trap.
// CHECK-LABEL: @keep_off_edge_that_forks(
// CHECK:       ^{{.*}}2 preds
// CHECK-NEXT:  memref.load
func.func @keep_off_edge_that_forks(%a: memref<i32>, %c: i1, %d: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^store, ^fork
^store:
  memref.store %x, %a[] : memref<i32>
  cf.br ^join
^fork:
  cf.cond_br %d, ^join, ^other
^join:
  %v = memref.load %a[] : memref<i32>
  return %v : i32
^other:
  return %x : i32
}

// CHECK-LABEL: @keep_behind_call_that_may_not_return(
// CHECK:       call @may_stop
// CHECK-NEXT:  memref.load
func.func @keep_behind_call_that_may_not_return(%a: memref<i32>, %c: i1, %x: i32) -> i32 {
  scf.if %c {
    memref.store %x, %a[] : memref<i32>
  } else {
    vector.print %x : i32
  }
  call @may_stop() : () -> ()
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_if_two_edges_lack_it(
// CHECK:       default
// CHECK:       }
// CHECK-NEXT:  memref.load
func.func @keep_if_two_edges_lack_it(%a: memref<i32>, %k: index, %x: i32) -> i32 {
  scf.index_switch %k
  case 0 {
    memref.store %x, %a[] : memref<i32>
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}
