// RUN: %check-dse %s

func.func @remove_fill_before_nest(%a: memref<4x8xi32>, %x: i32, %y: i32) {
  linalg.fill {expect.dead} ins(%x : i32) outs(%a : memref<4x8xi32>)
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 step 4 {
      %v = vector.broadcast %y : i32 to vector<4xi32>
      affine.vector_store %v, %a[%i, %j] {expect.live} : memref<4x8xi32>, vector<4xi32>
    }
  }
  return
}

func.func @remove_fill_before_symbolic_loop(%a: memref<?xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  linalg.fill {expect.dead} ins(%x : i32) outs(%a : memref<?xi32>)
  affine.for %i = 0 to %n {
    affine.store %y, %a[%i] {expect.live} : memref<?xi32>
  }
  return
}

func.func @keep_fill_before_loop_with_min(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  linalg.fill {expect.live} ins(%x : i32) outs(%a : memref<8xi32>)
  affine.for %i = 0 to min affine_map<()[n] -> (8, n)>()[%n] {
    affine.store %y, %a[%i] : memref<8xi32>
  }
  return
}

func.func @keep_fill_before_parallel_with_min(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  linalg.fill {expect.live} ins(%x : i32) outs(%a : memref<8xi32>)
  affine.parallel (%i, %j) = (0, 0) to (8, min(1, symbol(%n))) {
    affine.store %y, %a[%i] : memref<8xi32>
  }
  return
}

func.func @keep_fill_before_loop_with_step(%a: memref<8xi32>, %x: i32, %y: i32) {
  linalg.fill {expect.live} ins(%x : i32) outs(%a : memref<8xi32>)
  affine.for %i = 0 to 8 step 2 {
    affine.store %y, %a[%i] : memref<8xi32>
  }
  return
}

func.func @keep_before_empty_loop(%a: memref<i32>, %x: i32, %y: i32) {
  affine.store %x, %a[] {expect.live} : memref<i32>
  affine.for %i = 0 to 0 {
    affine.store %y, %a[] : memref<i32>
  }
  return
}

func.func @remove_only_if_both_arms_write(%a: memref<2xi32>, %n: index, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.dead} : memref<2xi32>
  affine.store %x, %a[1] {expect.live} : memref<2xi32>
  affine.if affine_set<()[n] : (n >= 0)>()[%n] {
    affine.store %y, %a[0] : memref<2xi32>
    affine.store %y, %a[1] : memref<2xi32>
  } else {
    affine.store %y, %a[0] : memref<2xi32>
  }
  return
}
