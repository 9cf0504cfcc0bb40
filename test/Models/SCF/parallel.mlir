// RUN: %check-dse %s

func.func @remove_fill_before_forall(%a: memref<4x8xi32>, %x: i32, %y: i32) {
  linalg.fill {expect.dead} ins(%x : i32) outs(%a : memref<4x8xi32>)
  scf.forall (%i, %j) in (4, 8) {
    memref.store %y, %a[%i, %j] {expect.live} : memref<4x8xi32>
  }
  return
}

func.func @remove_fill_before_reducing_parallel(%a: memref<8xi32>, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  linalg.fill {expect.dead} ins(%x : i32) outs(%a : memref<8xi32>)
  %sum = scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%x) -> i32 {
    memref.store %y, %a[%i] {expect.live} : memref<8xi32>
    scf.reduce(%y : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      %both = arith.addi %lhs, %rhs : i32
      scf.reduce.return %both : i32
    }
  }
  return %sum : i32
}

func.func @keep_fill_if_one_step_is_unknown(%a: memref<8xi32>, %n: index, %step: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%a : memref<8xi32>)
  scf.parallel (%i, %j) = (%c0, %c0) to (%c8, %n) step (%c1, %step) {
    memref.store %y, %a[%i] : memref<8xi32>
  }
  return
}

func.func @keep_read_in_reduction(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  %sum = scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      %v = memref.load %t[] : memref<i32>
      scf.reduce.return %v : i32
    }
  }
  return %sum : i32
}

func.func @keep_read_through_reduced_memref(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  %picked = scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%t) -> memref<i32> {
    scf.reduce(%t : memref<i32>) {
    ^bb0(%lhs: memref<i32>, %rhs: memref<i32>):
      scf.reduce.return %lhs : memref<i32>
    }
  }
  memref.store %x, %t[] {expect.live} : memref<i32>
  %r = memref.load %picked[] : memref<i32>
  return %r : i32
}
