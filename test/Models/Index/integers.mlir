// RUN: %check-dse %s

func.func @remove_equal_sums(%a: memref<?xi32>, %i: index, %x: i32, %y: i32) {
  %one = index.constant 1
  %three = index.constant 3
  %twice = index.shl %i, %one
  %thrice = index.mul %i, %three
  %again = index.sub %thrice, %i
  %next = index.add %again, %one
  memref.store %x, %a[%twice] {expect.dead} : memref<?xi32>
  memref.store %x, %a[%next] {expect.live} : memref<?xi32>
  memref.store %y, %a[%again] : memref<?xi32>
  return
}

func.func @remove_equal_casts(%a: memref<?xi32>, %n: i8, %x: i32, %y: i32) {
  %i = index.casts %n : i8 to index
  %j = arith.index_cast %n : i8 to index
  %k = index.castu %n : i8 to index
  memref.store %x, %a[%i] {expect.dead} : memref<?xi32>
  memref.store %y, %a[%j] : memref<?xi32>
  memref.store %x, %a[%k] {expect.live} : memref<?xi32>
  return
}
