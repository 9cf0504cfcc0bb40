// RUN: dse-opt %s --memssa-dse | FileCheck %s

// CHECK-LABEL: @remove_emptied_loop
// CHECK: cf.cond_br %{{.*}}, ^[[EXIT:bb[0-9]+]], ^[[EXIT]]
func.func @remove_emptied_loop(%x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<8xi32>
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  memref.store %x, %t[%i] : memref<8xi32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %next, %c8 : index
  cf.cond_br %more, ^loop(%next : index), ^exit
^exit:
  return
}

// CHECK-LABEL: @keep_loop_that_may_not_end
// CHECK: cf.cond_br %{{.*}}, ^bb1(
func.func @keep_loop_that_may_not_end(%x: i32, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  memref.store %x, %t[] : memref<i32>
  %next = arith.addi %i, %n : index
  %more = arith.cmpi ne, %next, %c8 : index
  cf.cond_br %more, ^loop(%next : index), ^exit(%c0 : index)
^exit(%r: index):
  return %r : index
}

// CHECK-LABEL: @keep_loop_whose_value_is_passed
// CHECK: cf.cond_br %{{.*}}, ^bb1(
func.func @keep_loop_whose_value_is_passed(%x: i32, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  memref.store %x, %t[] : memref<i32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ne, %next, %c8 : index
  cf.cond_br %more, ^loop(%next : index), ^exit(%next : index)
^exit(%r: index):
  return %r : index
}

// CHECK-LABEL: @keep_loop_whose_value_is_used
// CHECK: cf.cond_br %{{.*}}, ^bb1(
func.func @keep_loop_whose_value_is_used(%x: i32, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  memref.store %x, %t[] : memref<i32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ne, %next, %c8 : index
  cf.cond_br %more, ^loop(%next : index), ^exit(%c0 : index)
^exit(%r: index):
  return %i : index
}
