// RUN: %check-dse %s

// A store of bits that are already there goes.

func.func @remove_equal_float(%a: memref<8xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %same = arith.constant 0.0 : f32
  linalg.fill {expect.live} ins(%zero : f32) outs(%a : memref<8xf32>)
  memref.store %same, %a[%c1] {expect.dead} : memref<8xf32>
  return %zero : f32
}

func.func @keep_negative_zero(%a: memref<8xf32>) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  linalg.fill {expect.live} ins(%zero : f32) outs(%a : memref<8xf32>)
  memref.store %negative, %a[%c1] {expect.live} : memref<8xf32>
  return
}

func.func @remove_equal_splat(%a: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %zeros = arith.constant dense<0> : vector<2xi32>
  %mixed = arith.constant dense<[0, 1]> : vector<2xi32>
  linalg.fill {expect.live} ins(%zero : i32) outs(%a : memref<8xi32>)
  vector.store %zeros, %a[%c1] {expect.dead} : memref<8xi32>, vector<2xi32>
  vector.store %mixed, %a[%c4] {expect.live} : memref<8xi32>, vector<2xi32>
  return
}

func.func @remove_value_implied_by_comparison(%a: memref<i32>, %b: memref<i32>, %x: i32) {
  %old = memref.load %a[] : memref<i32>
  %same = arith.cmpi eq, %old, %x : i32
  scf.if %same {
    memref.store %x, %a[] {expect.dead} : memref<i32>
  } else {
    memref.store %x, %a[] {expect.live} : memref<i32>
  }
  return
}
