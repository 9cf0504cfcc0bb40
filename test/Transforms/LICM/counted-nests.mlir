// RUN: dse-opt %s --memssa-licm | FileCheck %s

// A load that may trap passes a counted loop only if the loops in that end too.

// CHECK-LABEL: @hoist_past_nest_that_ends
// CHECK: memref.load
// CHECK: ^bb1
func.func @hoist_past_nest_that_ends(%p: memref<i32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  cf.br ^outer
^outer:
  cf.br ^middle(%c0 : index)
^middle(%i: index):
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  %next_j = arith.addi %j, %c1 : index
  %more_j = arith.cmpi ne, %next_j, %c8 : index
  cf.cond_br %more_j, ^inner(%next_j : index), ^latch
^latch:
  %next_i = arith.addi %i, %c1 : index
  %more_i = arith.cmpi slt, %next_i, %c8 : index
  cf.cond_br %more_i, ^middle(%next_i : index), ^after
^after:
  %v = memref.load %p[] : memref<i32>
  %again = arith.trunci %v : i32 to i1
  cf.cond_br %again, ^outer, ^exit
^exit:
  return
}

// CHECK-LABEL: @keep_after_nest_that_may_not_end
// CHECK: arith.cmpi slt
// CHECK: memref.load
func.func @keep_after_nest_that_may_not_end(%p: memref<i32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  cf.br ^outer
^outer:
  cf.br ^middle(%c0 : index)
^middle(%i: index):
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  %next_j = arith.addi %j, %n : index
  %more_j = arith.cmpi ne, %next_j, %c8 : index
  cf.cond_br %more_j, ^inner(%next_j : index), ^latch
^latch:
  %next_i = arith.addi %i, %c1 : index
  %more_i = arith.cmpi slt, %next_i, %c8 : index
  cf.cond_br %more_i, ^middle(%next_i : index), ^after
^after:
  %v = memref.load %p[] : memref<i32>
  %again = arith.trunci %v : i32 to i1
  cf.cond_br %again, ^outer, ^exit
^exit:
  return
}
