// RUN: %check-dse %s

// Indices that are equal, and ones that only look so.

func.func @remove_equal_sums(%a: memref<?xi32>, %i: index, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %twice = arith.shli %i, %c1 : index
  %thrice = arith.muli %i, %c3 : index
  %again = arith.subi %thrice, %i : index
  memref.store %x, %a[%twice] {expect.dead} : memref<?xi32>
  memref.store %x, %a[%thrice] {expect.live} : memref<?xi32>
  memref.store %y, %a[%again] : memref<?xi32>
  return
}

func.func @remove_sum_without_wrap(%a: memref<?xi32>, %n: i8, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i8
  %next = arith.addi %n, %one overflow<nsw> : i8
  %i = arith.index_cast %next : i8 to index
  %wide = arith.extsi %n : i8 to i32
  %base = arith.index_cast %wide : i32 to index
  %j = arith.addi %base, %c1 : index
  memref.store %x, %a[%i] {expect.dead} : memref<?xi32>
  memref.store %y, %a[%j] : memref<?xi32>
  return
}

func.func @keep_sum_that_may_wrap(%a: memref<?xi32>, %n: i8, %x: i32, %y: i32) {
  %c128 = arith.constant 128 : index
  %c129 = arith.constant 129 : index
  %one = arith.constant 1 : i8
  %next = arith.addi %n, %one : i8
  %wide = arith.index_cast %next : i8 to index
  %i = arith.addi %wide, %c128 : index
  %base = arith.index_cast %n : i8 to index
  %j = arith.addi %base, %c129 : index
  memref.store %x, %a[%i] {expect.live} : memref<?xi32>
  memref.store %y, %a[%j] : memref<?xi32>
  return
}

func.func @keep_truncated(%a: memref<?xi32>, %i: index, %x: i32, %y: i32) {
  %narrow = arith.index_cast %i : index to i8
  %j = arith.index_cast %narrow : i8 to index
  memref.store %x, %a[%i] {expect.live} : memref<?xi32>
  memref.store %y, %a[%j] : memref<?xi32>
  return
}

func.func @keep_unequal_extensions(%a: memref<?xi32>, %n: i8, %x: i32, %y: i32) {
  %c128 = arith.constant 128 : index
  %signed = arith.index_cast %n : i8 to index
  %unsigned = arith.index_castui %n : i8 to index
  %i = arith.addi %signed, %c128 : index
  %j = arith.addi %unsigned, %c128 : index
  memref.store %x, %a[%i] {expect.live} : memref<?xi32>
  memref.store %y, %a[%j] : memref<?xi32>
  return
}

func.func @remove_beyond_bounds(%i: index, %n: i2, %x: i32) -> (i32, i32, i32, i32) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloca() : memref<8xi32>
  memref.store %x, %a[%c3] {expect.live} : memref<8xi32>
  memref.store %x, %a[%c4] {expect.dead} : memref<8xi32>
  %masked = arith.andi %i, %c3 : index
  %remainder = arith.remui %i, %c4 : index
  %least = arith.minui %i, %c3 : index
  %extended = arith.index_castui %n : i2 to index
  %p = memref.load %a[%masked] : memref<8xi32>
  %q = memref.load %a[%remainder] : memref<8xi32>
  %r = memref.load %a[%least] : memref<8xi32>
  %s = memref.load %a[%extended] : memref<8xi32>
  return %p, %q, %r, %s : i32, i32, i32, i32
}

func.func @remove_outside_clamp(%i: index, %x: i32) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloca() : memref<8xi32>
  memref.store %x, %a[%c3] {expect.live} : memref<8xi32>
  memref.store %x, %a[%c4] {expect.dead} : memref<8xi32>
  %least = arith.minsi %i, %c4 : index
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  scf.for %j = %first to %least step %step {
    %v = memref.load %a[%j] : memref<8xi32>
    vector.print %v : i32
  }
  return
}

func.func @keep_under_negative_mask(%i: index, %x: i32) -> i32 {
  %c6 = arith.constant 6 : index
  %a = memref.alloca() : memref<8xi32>
  %even = arith.constant -2 : index
  memref.store %x, %a[%c6] {expect.live} : memref<8xi32>
  %masked = arith.andi %i, %even : index
  %r = memref.load %a[%masked] : memref<8xi32>
  return %r : i32
}
