// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// Elements that share an address do not keep what was copied to each, so
// `x = t; t = x;` may change the tile. Here x[0][1] is x[1][0], and the copy in
// makes the two equal again in each iteration, in whichever order they were
// written. So t[1][1] is always 0.

!home = memref<2x2xi32, strided<[1, 1]>>
!tile = memref<2x2xi32>

// CHECK-LABEL: @keep_if_home_overlaps_itself(
// CHECK-NOT:   memref.copy
// CHECK:       scf.for
// CHECK-COUNT-2: memref.copy
func.func @keep_if_home_overlaps_itself(%x: !home, %n: index, %k: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %t = memref.alloca() : !tile
  scf.for %i = %c0 to %n step %c1 {
    memref.copy %x, %t : !home to !tile
    memref.store %one, %t[%k, %k] : !tile
    %upper = memref.load %t[%c0, %c1] : !tile
    %lower = memref.load %t[%c1, %c0] : !tile
    %difference = arith.subi %lower, %upper : i32
    memref.store %difference, %t[%c1, %c1] : !tile
    %next = arith.addi %lower, %one : i32
    memref.store %next, %t[%c1, %c0] : !tile
    memref.copy %t, %x : !tile to !home
  }
  return
}
