// RUN: %check-dse %s

// Vector writes: width, masks, clipping and direction.

func.func @keep_narrower_overwrite(%a: memref<8xi32>, %x: i32, %y: i32) {
  %wide = vector.broadcast %x : i32 to vector<4xi32>
  %narrow = vector.broadcast %y : i32 to vector<2xi32>
  // Same buffer and index, but lanes 2 and 3 survive.
  affine.vector_store %wide, %a[0] {expect.live} : memref<8xi32>, vector<4xi32>
  affine.vector_store %narrow, %a[0] : memref<8xi32>, vector<2xi32>
  return
}

func.func @remove_covered_by_two_halves(%a: memref<8xi32>, %i: index, %x: i32, %y: i32) {
  %c2 = arith.constant 2 : index
  %j = arith.addi %i, %c2 : index
  %wide = vector.broadcast %x : i32 to vector<4xi32>
  %half = vector.broadcast %y : i32 to vector<2xi32>
  // Neither later store covers it alone; together they do.
  vector.store %wide, %a[%i] {expect.dead} : memref<8xi32>, vector<4xi32>
  vector.store %half, %a[%j] : memref<8xi32>, vector<2xi32>
  vector.store %half, %a[%i] : memref<8xi32>, vector<2xi32>
  return
}

func.func @keep_read_by_later_lane(%a: memref<8xi32>, %x: i32, %y: i32) -> i32 {
  // The load starts at element 0 and extends over element 2.
  affine.store %x, %a[2] {expect.live} : memref<8xi32>
  %v = affine.vector_load %a[0] : memref<8xi32>, vector<4xi32>
  affine.store %y, %a[2] : memref<8xi32>
  %r = vector.reduction <add>, %v : vector<4xi32> into i32
  return %r : i32
}

func.func @remove_same_mask(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %v = vector.broadcast %x : i32 to vector<4xi32>
  %w = vector.broadcast %y : i32 to vector<4xi32>
  %k = vector.create_mask %n : vector<4xi1>
  // The same mask at the same position selects the same elements.
  vector.maskedstore %a[%c0], %k, %v {expect.dead} : memref<8xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %a[%c0], %k, %w : memref<8xi32>, vector<4xi1>, vector<4xi32>
  return
}

func.func @remove_inside_mask_op(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %v = vector.broadcast %x : i32 to vector<4xi32>
  %w = vector.broadcast %y : i32 to vector<4xi32>
  %k = vector.create_mask %n : vector<4xi1>
  // An unmasked write covers a masked one.
  vector.mask %k { vector.transfer_write %v, %a[%c0] {expect.dead, in_bounds = [true]} : vector<4xi32>, memref<8xi32> } : vector<4xi1>
  vector.store %w, %a[%c0] : memref<8xi32>, vector<4xi32>
  return
}

func.func @keep_same_mask_but_compressed(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %v = vector.broadcast %x : i32 to vector<4xi32>
  %w = vector.broadcast %y : i32 to vector<4xi32>
  %k = arith.constant dense<[false, true, false, true]> : vector<4xi1>
  // This writes elements 1 and 3; the compressing store writes 0 and 1.
  vector.maskedstore %a[%c0], %k, %v {expect.live} : memref<8xi32>, vector<4xi1>, vector<4xi32>
  vector.compressstore %a[%c0], %k, %w : memref<8xi32>, vector<4xi1>, vector<4xi32>
  return
}

func.func @remove_only_inside_view(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %w = vector.broadcast %y : i32 to vector<4xi32>
  %head = memref.subview %a[0][2][1] : memref<8xi32> to memref<2xi32, strided<[1]>>
  // Lane 1 is inside the view and is written.
  memref.store %x, %a[%c1] {expect.dead} : memref<8xi32>
  // Lane 3 is outside the view and is dropped, though it is inside the buffer.
  memref.store %x, %a[%c3] {expect.live} : memref<8xi32>
  vector.transfer_write %w, %head[%c0] : vector<4xi32>, memref<2xi32, strided<[1]>>
  return
}

func.func @keep_write_back_of_padded_read(%a: memref<8xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %k = vector.create_mask %n : vector<4xi1>
  %v = vector.transfer_read %a[%c0], %pad, %k {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
  // The masked-off lanes hold the padding, not what was in memory.
  vector.transfer_write %v, %a[%c0] {expect.live, in_bounds = [true]} : vector<4xi32>, memref<8xi32>
  return
}
