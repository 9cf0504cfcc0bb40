// RUN: dse-opt %s --memssa-dse | FileCheck %s

// CHECK-LABEL: @remove_emptied_nest
// CHECK: cf.cond_br %{{.*}}, ^[[LATCH:bb[0-9]+]], ^[[LATCH]]
// CHECK: cf.cond_br %{{.*}}, ^[[EXIT:bb[0-9]+]], ^[[EXIT]]
func.func @remove_emptied_nest(%out: memref<index>, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  cf.br ^outer(%c0 : index)
^outer(%i: index):
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  memref.store %x, %t[] : memref<i32>
  %next_j = arith.addi %j, %c1 : index
  %more_j = arith.cmpi slt, %next_j, %c8 : index
  cf.cond_br %more_j, ^inner(%next_j : index), ^latch
^latch:
  %next_i = arith.addi %i, %c1 : index
  %more_i = arith.cmpi slt, %next_i, %c8 : index
  cf.cond_br %more_i, ^outer(%next_i : index), ^exit
^exit:
  return %c0 : index
}

// The inner loop may end in one iteration of the outer and not in the next.
// CHECK-LABEL: @keep_around_loop_that_may_not_end
// CHECK: cf.cond_br %{{.*}}, ^bb2(
// CHECK: cf.cond_br %{{.*}}, ^bb1(
func.func @keep_around_loop_that_may_not_end(%out: memref<index>, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  cf.br ^outer(%c1 : index)
^outer(%i: index):
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  memref.store %x, %t[] : memref<i32>
  %next_j = arith.addi %j, %i : index
  %more_j = arith.cmpi ne, %next_j, %c8 : index
  cf.cond_br %more_j, ^inner(%next_j : index), ^latch
^latch:
  %next_i = arith.addi %i, %c1 : index
  %more_i = arith.cmpi slt, %next_i, %c8 : index
  cf.cond_br %more_i, ^outer(%next_i : index), ^exit
^exit:
  return %c0 : index
}

// CHECK-LABEL: @keep_around_loop_that_stores
// CHECK: cf.cond_br %{{.*}}, ^bb2(
// CHECK: cf.cond_br %{{.*}}, ^bb1(
func.func @keep_around_loop_that_stores(%out: memref<index>, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  cf.br ^outer(%c0 : index)
^outer(%i: index):
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  memref.store %x, %t[] : memref<i32>
  memref.store %i, %out[] : memref<index>
  %next_j = arith.addi %j, %c1 : index
  %more_j = arith.cmpi slt, %next_j, %c8 : index
  cf.cond_br %more_j, ^inner(%next_j : index), ^latch
^latch:
  %next_i = arith.addi %i, %c1 : index
  %more_i = arith.cmpi slt, %next_i, %c8 : index
  cf.cond_br %more_i, ^outer(%next_i : index), ^exit
^exit:
  return %c0 : index
}

// CHECK-LABEL: @keep_around_loop_whose_value_is_used
// CHECK: cf.cond_br %{{.*}}, ^bb2(
// CHECK: cf.cond_br %{{.*}}, ^bb1(
func.func @keep_around_loop_whose_value_is_used(%out: memref<index>, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  cf.br ^outer(%c0 : index)
^outer(%i: index):
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  memref.store %x, %t[] : memref<i32>
  %sum = arith.addi %i, %j : index
  %next_j = arith.addi %j, %c1 : index
  %more_j = arith.cmpi slt, %next_j, %c8 : index
  cf.cond_br %more_j, ^inner(%next_j : index), ^latch
^latch:
  %next_i = arith.addi %i, %c1 : index
  %more_i = arith.cmpi slt, %next_i, %c8 : index
  cf.cond_br %more_i, ^outer(%next_i : index), ^exit
^exit:
  return %sum : index
}

// CHECK-LABEL: @keep_outer_loop_whose_value_is_used
// CHECK: cf.cond_br %{{.*}}, ^[[LATCH:bb[0-9]+]], ^[[LATCH]]
// CHECK: cf.cond_br %{{.*}}, ^bb1(
func.func @keep_outer_loop_whose_value_is_used(%out: memref<index>, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  cf.br ^outer(%c0 : index)
^outer(%i: index):
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  memref.store %x, %t[] : memref<i32>
  %next_j = arith.addi %j, %c1 : index
  %more_j = arith.cmpi slt, %next_j, %c8 : index
  cf.cond_br %more_j, ^inner(%next_j : index), ^latch
^latch:
  %next_i = arith.addi %i, %c1 : index
  %more_i = arith.cmpi slt, %next_i, %c8 : index
  cf.cond_br %more_i, ^outer(%next_i : index), ^exit
^exit:
  return %i : index
}
