// RUN: dse-opt %s --memssa-forward | FileCheck %s --implicit-check-not=.load

// Values leave regions as results.

#set = affine_set<()[s0] : (s0 >= 0)>

// CHECK-LABEL: @forward_if_without_else(
// CHECK:       %[[R:.*]] = scf.if
// CHECK:       scf.yield %arg3
// CHECK-NEXT:  else
// CHECK-NEXT:  scf.yield %arg2
// CHECK:       return %[[R]]
func.func @forward_if_without_else(%a: memref<i32>, %c: i1, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  scf.if %c {
    memref.store %y, %a[] : memref<i32>
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_if_branch_may_write(
// CHECK:       memref.load
func.func @keep_if_branch_may_write(%a: memref<i32>, %b: memref<i32>, %c: i1, %x: i32) -> i32 {
  scf.if %c {
    memref.store %x, %b[] : memref<i32>
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @forward_affine_if(
// CHECK:       %[[R:.*]] = affine.if
// CHECK:       affine.yield %arg3
// CHECK-NEXT:  else
// CHECK-NEXT:  affine.yield %arg2
// CHECK:       return %[[R]]
func.func @forward_affine_if(%a: memref<i32>, %k: index, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  affine.if #set()[%k] {
    memref.store %y, %a[] : memref<i32>
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @forward_switch_with_result(
// CHECK:       %[[R:.*]]:2 = scf.index_switch
// CHECK:       scf.yield %arg2, %arg3
// CHECK:       default
// CHECK:       scf.yield %arg3, %arg2
// CHECK:       return %[[R]]#0, %[[R]]#1
func.func @forward_switch_with_result(%a: memref<i32>, %k: index, %x: i32, %y: i32) -> (i32, i32) {
  memref.store %x, %a[] : memref<i32>
  %r = scf.index_switch %k -> i32
  case 0 {
    memref.store %y, %a[] : memref<i32>
    scf.yield %x : i32
  }
  default {
    scf.yield %y : i32
  }
  %v = memref.load %a[] : memref<i32>
  return %r, %v : i32, i32
}

// CHECK-LABEL: @forward_region_with_two_exits(
// CHECK:       %[[R:.*]] = scf.execute_region
// CHECK:       scf.yield %arg2
// CHECK:       scf.yield %arg3
// CHECK:       return %[[R]]
func.func @forward_region_with_two_exits(%a: memref<i32>, %c: i1, %x: i32, %y: i32) -> i32 {
  scf.execute_region {
    cf.cond_br %c, ^left, ^right
  ^left:
    memref.store %x, %a[] : memref<i32>
    scf.yield
  ^right:
    memref.store %y, %a[] : memref<i32>
    scf.yield
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @forward_out_of_scope(
// CHECK:       %[[R:.*]] = memref.alloca_scope
// CHECK:       %[[V:.*]] = arith.addi
// CHECK:       memref.alloca_scope.return %[[V]]
// CHECK:       return %[[R]]
func.func @forward_out_of_scope(%a: memref<i32>, %x: i32) -> i32 {
  memref.alloca_scope {
    %y = arith.addi %x, %x : i32
    memref.store %y, %a[] : memref<i32>
  }
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}
