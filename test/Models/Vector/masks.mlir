// RUN: %check-dse %s

!mask = vector<4xi1>

func.func @keep_under_other_mask(%a: memref<8xi32>, %k: !mask, %l: !mask, %v: vector<4xi32>, %w: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  vector.maskedstore %a[%c0], %k, %v {expect.live} : memref<8xi32>, !mask, vector<4xi32>
  vector.maskedstore %a[%c0], %l, %w {expect.live} : memref<8xi32>, !mask, vector<4xi32>
  return
}

func.func @remove_same_mask_on_transfer(%a: memref<8xi32>, %k: !mask, %v: vector<4xi32>, %w: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  vector.maskedstore %a[%c0], %k, %v {expect.dead} : memref<8xi32>, !mask, vector<4xi32>
  vector.mask %k { vector.transfer_write %w, %a[%c0] {expect.live, in_bounds = [true]} : vector<4xi32>, memref<8xi32> } : !mask
  return
}

func.func @keep_before_mask_op(%a: memref<8xi32>, %k: !mask, %x: i32, %w: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  vector.mask %k { vector.transfer_write %w, %a[%c0] {in_bounds = [true]} : vector<4xi32>, memref<8xi32> } : !mask
  return
}

func.func @keep_before_two_masks(%a: memref<8xi32>, %k: !mask, %l: !mask, %v: vector<4xi32>, %w: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  vector.maskedstore %a[%c0], %k, %v {expect.live} : memref<8xi32>, !mask, vector<4xi32>
  vector.mask %l { vector.transfer_write %w, %a[%c0], %k {in_bounds = [true]} : vector<4xi32>, memref<8xi32> } : !mask
  return
}

func.func @keep_read_inside_mask_op(%k: !mask, %x: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloca() : memref<8xi32>
  memref.store %x, %a[%c3] {expect.live} : memref<8xi32>
  memref.store %x, %a[%c4] {expect.dead} : memref<8xi32>
  %r = vector.mask %k { vector.transfer_read %a[%c0], %x {in_bounds = [true]} : memref<8xi32>, vector<4xi32> } : !mask -> vector<4xi32>
  return %r : vector<4xi32>
}

func.func @remove_only_under_constant_mask(%a: memref<8xi32>, %x: i32, %w: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k = vector.constant_mask [2] : !mask
  memref.store %x, %a[%c1] {expect.dead} : memref<8xi32>
  memref.store %x, %a[%c2] {expect.live} : memref<8xi32>
  vector.maskedstore %a[%c0], %k, %w : memref<8xi32>, !mask, vector<4xi32>
  return
}

func.func @remove_same_compression(%a: memref<8xi32>, %k: !mask, %v: vector<4xi32>, %w: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  vector.compressstore %a[%c0], %k, %v {expect.dead} : memref<8xi32>, !mask, vector<4xi32>
  vector.compressstore %a[%c0], %k, %w {expect.live} : memref<8xi32>, !mask, vector<4xi32>
  return
}

func.func @keep_read_by_expansion(%k: !mask, %x: i32, %v: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloca() : memref<8xi32>
  memref.store %x, %a[%c3] {expect.live} : memref<8xi32>
  memref.store %x, %a[%c4] {expect.dead} : memref<8xi32>
  %r = vector.expandload %a[%c0], %k, %v : memref<8xi32>, !mask, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}

func.func @keep_write_back_of_masked_load(%a: memref<8xi32>, %k: !mask, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %r = vector.maskedload %a[%c0], %k, %v : memref<8xi32>, !mask, vector<4xi32> into vector<4xi32>
  vector.store %r, %a[%c0] {expect.live} : memref<8xi32>, vector<4xi32>
  return
}

func.func @keep_same_mask_on_transpose(%a: memref<2x2xi32>, %k: vector<2x2xi1>, %v: vector<2x2xi32>, %w: vector<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %b = memref.transpose %a (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  vector.transfer_write %v, %a[%c0, %c0], %k {expect.live} : vector<2x2xi32>, memref<2x2xi32>
  vector.transfer_write %w, %b[%c0, %c0], %k : vector<2x2xi32>, memref<2x2xi32, strided<[1, 2]>>
  return
}

func.func @keep_before_scatter(%a: memref<8xi32>, %k: !mask, %x: i32, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  vector.scatter %a[%c0][%v], %k, %v {expect.live} : memref<8xi32>, vector<4xi32>, !mask, vector<4xi32>
  return
}

func.func @remove_scatter_before_fill(%a: memref<8xi32>, %k: !mask, %x: i32, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  vector.scatter %a[%c0][%v], %k, %v {expect.dead} : memref<8xi32>, vector<4xi32>, !mask, vector<4xi32>
  linalg.fill ins(%x : i32) outs(%a : memref<8xi32>)
  return
}

func.func @keep_read_by_gather(%k: !mask, %x: i32, %v: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloca() : memref<8xi32>
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  %r = vector.gather %a[%c4][%v], %k, %v : memref<8xi32>, vector<4xi32>, !mask, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}
