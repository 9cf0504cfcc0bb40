// RUN: %check-dse %s

func.func @remove_fill_before_for(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  linalg.fill {expect.dead} ins(%x : i32) outs(%a : memref<8xi32>)
  scf.for unsigned %i = %c0 to %c8 step %c1 {
    memref.store %y, %a[%i] {expect.live} : memref<8xi32>
  }
  return
}

func.func @keep_fill_before_unknown_step(%a: memref<8xi32>, %step: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%a : memref<8xi32>)
  scf.for %i = %c0 to %c8 step %step {
    memref.store %y, %a[%i] : memref<8xi32>
  }
  return
}

// Signed, the loop would be empty.
func.func @keep_read_by_unsigned_loop(%out: memref<256xi32>, %x: i32) {
  %c100 = arith.constant 100 : index
  %a = memref.alloca() : memref<256xi32>
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %end = arith.constant 200 : i8
  memref.store %x, %a[%c100] {expect.live} : memref<256xi32>
  scf.for unsigned %n = %zero to %end step %one : i8 {
    %i = arith.index_castui %n : i8 to index
    %v = memref.load %a[%i] : memref<256xi32>
    memref.store %v, %out[%i] {expect.live} : memref<256xi32>
  }
  return
}

func.func @keep_before_unsigned_loop_that_is_empty(%a: memref<i32>, %x: i32, %y: i32) {
  %start = arith.constant -1 : i8
  %one = arith.constant 1 : i8
  memref.store %x, %a[] {expect.live} : memref<i32>
  scf.for unsigned %n = %start to %one step %one : i8 {
    memref.store %y, %a[] : memref<i32>
  }
  return
}

func.func @remove_only_for_first_region_of_while(%a: memref<2xi32>, %go: i1, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c0] {expect.dead} : memref<2xi32>
  memref.store %x, %a[%c1] {expect.live} : memref<2xi32>
  scf.while : () -> () {
    memref.store %y, %a[%c0] : memref<2xi32>
    scf.condition(%go)
  } do {
    memref.store %y, %a[%c1] : memref<2xi32>
    scf.yield
  }
  return
}

func.func @remove_only_if_every_case_writes(%a: memref<2xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c0] {expect.dead} : memref<2xi32>
  memref.store %x, %a[%c1] {expect.live} : memref<2xi32>
  scf.index_switch %n
  case 0 {
    memref.store %y, %a[%c0] : memref<2xi32>
    memref.store %y, %a[%c1] : memref<2xi32>
    scf.yield
  }
  default {
    memref.store %y, %a[%c0] : memref<2xi32>
  }
  return
}

func.func @remove_before_execute_region(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  scf.execute_region {
    memref.store %y, %a[] {expect.live} : memref<i32>
    scf.yield
  }
  return
}
