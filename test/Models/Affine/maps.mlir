// RUN: %check-dse %s

func.func @remove_equal_maps(%a: memref<?xi32>, %i: index, %j: index, %x: i32, %y: i32) {
  %k = affine.apply affine_map<()[i, j] -> (i * 2 + j)>()[%i, %j]
  affine.store %x, %a[symbol(%j) + symbol(%i) * 2 + 1] {expect.dead} : memref<?xi32>
  affine.store %x, %a[symbol(%i) + symbol(%j) * 2 + 1] {expect.live} : memref<?xi32>
  affine.store %y, %a[symbol(%k) + 1] : memref<?xi32>
  return
}

func.func @remove_equal_divisions(%a: memref<?x4xi32>, %i: index, %x: i32, %y: i32) {
  %row = affine.apply affine_map<(i) -> (i floordiv 4)>(%i)
  %column = affine.apply affine_map<()[i] -> (i mod 4)>()[%i]
  affine.store %x, %a[symbol(%i) floordiv 4, symbol(%i) mod 4] {expect.dead} : memref<?x4xi32>
  affine.store %x, %a[symbol(%i) ceildiv 4, symbol(%i) mod 4] {expect.live} : memref<?x4xi32>
  affine.store %x, %a[symbol(%i) floordiv 4, symbol(%i) mod 2] {expect.live} : memref<?x4xi32>
  memref.store %y, %a[%row, %column] : memref<?x4xi32>
  return
}

func.func @keep_division_of_two_operands(%a: memref<?xi32>, %i: index, %j: index, %k: index, %x: i32, %y: i32) {
  affine.store %x, %a[(symbol(%i) + symbol(%j)) floordiv 2] {expect.live} : memref<?xi32>
  affine.store %y, %a[(symbol(%i) + symbol(%k)) floordiv 2] {expect.live} : memref<?xi32>
  return
}

func.func @remove_product_of_symbols(%a: memref<?xi32>, %i: index, %j: index, %x: i32, %y: i32) {
  %product = arith.muli %j, %i : index
  affine.store %x, %a[symbol(%i) * symbol(%j)] {expect.dead} : memref<?xi32>
  affine.store %x, %a[symbol(%i) * symbol(%i)] {expect.live} : memref<?xi32>
  memref.store %y, %a[%product] : memref<?xi32>
  return
}

func.func @remove_beyond_min(%i: index, %x: i32) {
  %a = memref.alloca() : memref<8xi32>
  affine.store %x, %a[3] {expect.live} : memref<8xi32>
  affine.store %x, %a[4] {expect.dead} : memref<8xi32>
  %least = affine.min affine_map<()[i] -> (i, 4)>()[%i]
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  scf.for %j = %first to %least step %step {
    %v = memref.load %a[%j] : memref<8xi32>
    vector.print %v : i32
  }
  return
}

func.func @remove_past_prefetch(%a: memref<8xi32>, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.dead} : memref<8xi32>
  affine.prefetch %a[0], read, locality<3>, data {expect.live} : memref<8xi32>
  affine.store %y, %a[0] : memref<8xi32>
  return
}

func.func @keep_around_dma(%to: memref<8xi32, 1>, %x: i32) {
  %c4 = arith.constant 4 : index
  %from = memref.alloca() : memref<8xi32>
  %tag = memref.alloca() : memref<1xi32>
  affine.store %x, %from[0] {expect.live} : memref<8xi32>
  affine.store %x, %to[7] {expect.live} : memref<8xi32, 1>
  affine.dma_start %from[0], %to[0], %tag[0], %c4 : memref<8xi32>, memref<8xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  return
}
