// A counter that is widened for its test may wrap before it reaches the bound.
// Such a loop need not end, so it must stay when its dead store has gone.

// RUN: dse-opt %s --memssa-dse | FileCheck %s

// With 32-bit indices, this never ends if `n` is 2^31 or more.
// CHECK-LABEL: @index_counter
// CHECK: arith.addi
func.func @index_counter(%n: i64) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %local = memref.alloca() : memref<index>
  cf.br ^loop(%zero : index)
^loop(%i: index):
  %wide = arith.index_cast %i : index to i64
  %stays = arith.cmpi slt, %wide, %n : i64
  cf.cond_br %stays, ^body, ^exit
^body:
  memref.store %i, %local[] : memref<index>
  %next = arith.addi %i, %one : index
  cf.br ^loop(%next : index)
^exit:
  return
}

// On any target, this never ends if `n` is 2^63 or more.
// CHECK-LABEL: @i64_counter
// CHECK: arith.addi
func.func @i64_counter(%n: i128) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %local = memref.alloca() : memref<i64>
  cf.br ^loop(%zero : i64)
^loop(%i: i64):
  %wide = arith.extsi %i : i64 to i128
  %stays = arith.cmpi slt, %wide, %n : i128
  cf.cond_br %stays, ^body, ^exit
^body:
  memref.store %i, %local[] : memref<i64>
  %next = arith.addi %i, %one : i64
  cf.br ^loop(%next : i64)
^exit:
  return
}
