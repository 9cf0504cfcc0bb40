// RUN: %check-dse %s

// Valid IR at the edges of what the models handle.

func.func @remove_odd_elements(%a: memref<2xi0>, %b: memref<2xi24>, %c: memref<2xcomplex<f32>>, %x: i0, %y: i24, %z: complex<f32>) {
  %c1 = arith.constant 1 : index
  linalg.fill {expect.dead} ins(%x : i0) outs(%a : memref<2xi0>)
  linalg.fill {expect.live} ins(%x : i0) outs(%a : memref<2xi0>)
  memref.store %y, %b[%c1] {expect.dead} : memref<2xi24>
  linalg.fill {expect.live} ins(%y : i24) outs(%b : memref<2xi24>)
  memref.store %z, %c[%c1] {expect.dead} : memref<2xcomplex<f32>>
  linalg.fill {expect.live} ins(%z : complex<f32>) outs(%c : memref<2xcomplex<f32>>)
  return
}

func.func @remove_through_rank_zero(%a: memref<1x1xi32>, %x: i32, %v: vector<i32>) {
  %c0 = arith.constant 0 : index
  %scalar = memref.collapse_shape %a [] : memref<1x1xi32> into memref<i32>
  %row = memref.expand_shape %scalar [] output_shape [1] : memref<i32> into memref<1xi32>
  memref.store %x, %row[%c0] {expect.dead} : memref<1xi32>
  vector.store %v, %scalar[] {expect.dead} : memref<i32>, vector<i32>
  vector.transfer_write %v, %a[%c0, %c0] {expect.live} : vector<i32>, memref<1x1xi32>
  return
}

func.func @keep_before_empty_fill(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %none = memref.subview %a[0][0][1] : memref<8xi32> to memref<0xi32, strided<[1]>>
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  linalg.fill ins(%y : i32) outs(%none : memref<0xi32, strided<[1]>>)
  return
}

func.func @keep_under_huge_strides(%a: memref<4x4611686018427387904xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c0, %c0] {expect.live} : memref<4x4611686018427387904xi32>
  memref.store %y, %a[%c1, %c0] {expect.live} : memref<4x4611686018427387904xi32>
  return
}

func.func @keep_same_mask_on_reversed_view(%a: memref<4xi32>, %k: vector<4xi1>, %v: vector<4xi32>, %w: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %back = memref.subview %a[3][4][-1] : memref<4xi32> to memref<4xi32, strided<[-1], offset: 3>>
  vector.transfer_write %v, %a[%c0], %k {expect.live} : vector<4xi32>, memref<4xi32>
  vector.transfer_write %w, %back[%c0], %k {expect.live} : vector<4xi32>, memref<4xi32, strided<[-1], offset: 3>>
  return
}

func.func @keep_read_of_single_broadcast_lane(%k: vector<1xi1>, %x: i32) -> vector<4xi32> {
  %c2 = arith.constant 2 : index
  %a = memref.alloca() : memref<8xi32>
  memref.store %x, %a[%c2] {expect.live} : memref<8xi32>
  %r = vector.transfer_read %a[%c2], %x, %k {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>} : memref<8xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

func.func @keep_read_through_unranked(%shape: memref<?xindex>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloca() : memref<8xi32>
  %any = memref.reshape %a(%shape) : (memref<8xi32>, memref<?xindex>) -> memref<*xi32>
  %b = memref.reinterpret_cast %any to offset: [2], sizes: [1], strides: [1] : memref<*xi32> to memref<1xi32, strided<[1], offset: 2>>
  memref.store %x, %a[%c2] {expect.live} : memref<8xi32>
  %r = memref.load %b[%c0] : memref<1xi32, strided<[1], offset: 2>>
  return %r : i32
}

// The variable passes from 126 to -128, so the loop need not end.
func.func @keep_loop_that_wraps(%x: i32) {
  %start = arith.constant 0 : i8
  %end = arith.constant 127 : i8
  %step = arith.constant 2 : i8
  %t = memref.alloca() : memref<i32>
  scf.for %i = %start to %end step %step : i8 {
    memref.store %x, %t[] {expect.dead} : memref<i32>
  } {expect.live}
  return
}

func.func @remove_with_wide_integers(%a: memref<?xi128>, %n: i128) {
  %big = arith.constant 0x10000000000000000 : i128
  %sum = arith.addi %n, %big overflow<nsw> : i128
  %i = arith.index_cast %sum : i128 to index
  memref.store %big, %a[%i] {expect.dead} : memref<?xi128>
  memref.store %n, %a[%i] {expect.live} : memref<?xi128>
  return
}

func.func @remove_past_empty_mask_op(%a: memref<i32>, %k: vector<4xi1>, %v: vector<4xi32>, %x: i32, %y: i32) -> vector<4xi32> {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  %r = vector.mask %k { vector.yield %v : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  memref.store %y, %a[] {expect.live} : memref<i32>
  return %r : vector<4xi32>
}
