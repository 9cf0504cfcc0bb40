// RUN: %check-dse %s

// Each view leads to exactly the right element: a store there goes, and one beside it stays.

!row = memref<?xi32, strided<[?], offset: ?>>
!tile = memref<?x?xi32, strided<[?, 1], offset: ?>>

func.func @remove_through_dynamic_subview(%a: memref<?x?xi32>, %i: index, %j: index, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tile = memref.subview %a[%i, %j][%n, %n][1, 1] : memref<?x?xi32> to !tile
  %below = arith.addi %i, %c1 : index
  memref.store %x, %a[%below, %j] {expect.dead} : memref<?x?xi32>
  memref.store %x, %a[%i, %j] {expect.live} : memref<?x?xi32>
  memref.store %y, %tile[%c1, %c0] : !tile
  return
}

func.func @remove_through_column(%a: memref<?x?xi32>, %j: index, %n: index, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %column = memref.subview %a[0, %j][%n, 1][2, 1] : memref<?x?xi32> to !row
  memref.store %x, %a[%c2, %j] {expect.dead} : memref<?x?xi32>
  memref.store %x, %a[%c1, %j] {expect.live} : memref<?x?xi32>
  memref.store %y, %column[%c1] : !row
  return
}

func.func @remove_through_cast(%a: memref<4x4xi32>, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %b = memref.cast %a : memref<4x4xi32> to !tile
  memref.store %x, %a[%c1, %c2] {expect.dead} : memref<4x4xi32>
  memref.store %x, %a[%c2, %c1] {expect.live} : memref<4x4xi32>
  memref.store %y, %b[%c1, %c2] : !tile
  return
}

func.func @remove_through_transpose(%a: memref<?x?xi32>, %i: index, %j: index, %x: i32, %y: i32) {
  %b = memref.transpose %a (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
  memref.store %x, %a[%i, %j] {expect.dead} : memref<?x?xi32>
  memref.store %x, %a[%j, %i] {expect.live} : memref<?x?xi32>
  memref.store %y, %b[%j, %i] : memref<?x?xi32, strided<[1, ?]>>
  return
}

func.func @remove_through_expand(%a: !row, %n: index, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %b = memref.expand_shape %a [[0, 1]] output_shape [%n, 4] : !row into memref<?x4xi32, strided<[?, ?], offset: ?>>
  memref.store %x, %a[%c6] {expect.dead} : !row
  memref.store %x, %a[%c3] {expect.live} : !row
  memref.store %y, %b[%c1, %c2] : memref<?x4xi32, strided<[?, ?], offset: ?>>
  return
}

func.func @remove_through_collapse(%a: memref<?x4xi32>, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %b = memref.collapse_shape %a [[0, 1]] : memref<?x4xi32> into memref<?xi32>
  memref.store %x, %a[%c1, %c2] {expect.dead} : memref<?x4xi32>
  memref.store %x, %a[%c2, %c1] {expect.live} : memref<?x4xi32>
  memref.store %y, %b[%c6] : memref<?xi32>
  return
}

func.func @remove_fill_through_collapse(%a: memref<?x4xi32>, %x: i32, %y: i32) {
  %b = memref.collapse_shape %a [[0, 1]] : memref<?x4xi32> into memref<?xi32>
  linalg.fill {expect.dead} ins(%x : i32) outs(%a : memref<?x4xi32>)
  linalg.fill {expect.live} ins(%y : i32) outs(%b : memref<?xi32>)
  return
}

func.func @remove_through_reinterpret(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %high = memref.subview %a[4][4][1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
  %b = memref.reinterpret_cast %high to offset: [1], sizes: [2], strides: [2]
      : memref<4xi32, strided<[1], offset: 4>> to memref<2xi32, strided<[2], offset: 1>>
  memref.store %x, %a[%c3] {expect.dead} : memref<8xi32>
  memref.store %x, %a[%c7] {expect.live} : memref<8xi32>
  memref.store %y, %b[%c1] : memref<2xi32, strided<[2], offset: 1>>
  return
}

func.func @keep_reinterpret_of_unknown_offset(%a: !row, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %b = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [1] : !row to memref<4xi32>
  memref.store %x, %a[%c0] {expect.live} : !row
  memref.store %y, %b[%c0] {expect.live} : memref<4xi32>
  return
}

func.func @remove_through_metadata(%a: !row, %i: index, %x: i32, %y: i32) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : !row -> memref<i32>, index, index, index
  %b = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<i32> to !row
  memref.store %x, %a[%i] {expect.dead} : !row
  memref.store %x, %base[] {expect.live} : memref<i32>
  memref.store %y, %b[%i] : !row
  return
}

func.func @remove_through_byte_view(%a: memref<16xi8>, %x: i8, %y: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %c11 = arith.constant 11 : index
  %b = memref.view %a[%c4][] : memref<16xi8> to memref<2xi32>
  memref.store %x, %a[%c11] {expect.dead} : memref<16xi8>
  memref.store %x, %a[%c7] {expect.live} : memref<16xi8>
  memref.store %y, %b[%c1] : memref<2xi32>
  return
}

// An index may have four bytes.
func.func @keep_under_view_of_indices(%a: memref<16xi8>, %x: i8, %y: index) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %b = memref.view %a[%c0][] : memref<16xi8> to memref<2xindex>
  memref.store %x, %a[%c7] {expect.live} : memref<16xi8>
  memref.store %y, %b[%c0] : memref<2xindex>
  return
}

func.func @keep_read_through_view_of_indices(%x: i8) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloca() : memref<8xi8>
  %b = memref.view %a[%c0][] : memref<8xi8> to memref<2xindex>
  memref.store %x, %a[%c4] {expect.live} : memref<8xi8>
  %r = memref.load %b[%c1] : memref<2xindex>
  return %r : index
}

func.func @remove_through_reshape(%a: memref<8xi32>, %shape: memref<2xindex>, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %b = memref.reshape %a(%shape) : (memref<8xi32>, memref<2xindex>) -> memref<2x4xi32>
  memref.store %x, %a[%c5] {expect.dead} : memref<8xi32>
  memref.store %x, %a[%c2] {expect.live} : memref<8xi32>
  memref.store %y, %b[%c1, %c1] : memref<2x4xi32>
  return
}

func.func @remove_through_identities(%a: memref<?xi32>, %b: memref<?xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %first, %second = memref.distinct_objects %a, %b : memref<?xi32>, memref<?xi32>
  %aligned = memref.assume_alignment %second, 16 : memref<?xi32>
  memref.store %x, %b[%c0] {expect.dead} : memref<?xi32>
  memref.store %x, %a[%c0] {expect.live} : memref<?xi32>
  memref.store %y, %aligned[%c0] : memref<?xi32>
  return
}

func.func @remove_fill_of_equal_size(%n: index, %m: index, %x: i32, %y: i32) -> (memref<?xi32>, memref<?xi32>) {
  %a = memref.alloc(%n) : memref<?xi32>
  %b = memref.alloc(%m) : memref<?xi32>
  %all = memref.subview %a[0][%n][1] : memref<?xi32> to memref<?xi32, strided<[1]>>
  %some = memref.subview %b[0][%n][1] : memref<?xi32> to memref<?xi32, strided<[1]>>
  linalg.fill {expect.dead} ins(%x : i32) outs(%a : memref<?xi32>)
  linalg.fill {expect.live} ins(%x : i32) outs(%b : memref<?xi32>)
  linalg.fill ins(%y : i32) outs(%all : memref<?xi32, strided<[1]>>)
  linalg.fill ins(%y : i32) outs(%some : memref<?xi32, strided<[1]>>)
  return %a, %b : memref<?xi32>, memref<?xi32>
}
