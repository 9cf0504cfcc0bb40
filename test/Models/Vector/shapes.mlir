// RUN: %check-dse %s

// Permutations, edges, and vectors that are not laid out like their memref.

#column = affine_map<(i, j) -> (i)>
#flip = affine_map<(i, j) -> (j, i)>

func.func @remove_only_in_column(%a: memref<4x4xi32>, %x: i32, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c1, %c0] {expect.dead} : memref<4x4xi32>
  memref.store %x, %a[%c0, %c1] {expect.live} : memref<4x4xi32>
  vector.transfer_write %v, %a[%c0, %c0] {permutation_map = #column} : vector<4xi32>, memref<4x4xi32>
  return
}

func.func @remove_only_outside_broadcast(%x: i32) -> vector<4x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloca() : memref<4x4xi32>
  memref.store %x, %a[%c0, %c1] {expect.live} : memref<4x4xi32>
  memref.store %x, %a[%c1, %c0] {expect.dead} : memref<4x4xi32>
  %r = vector.transfer_read %a[%c0, %c0], %x {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, j)>} : memref<4x4xi32>, vector<4x2xi32>
  return %r : vector<4x2xi32>
}

func.func @remove_write_back(%a: memref<4x4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %a[%c0, %c0], %x : memref<4x4xi32>, vector<4x4xi32>
  vector.transfer_write %v, %a[%c0, %c0] {expect.dead} : vector<4x4xi32>, memref<4x4xi32>
  return
}

func.func @keep_transposed_write_back(%a: memref<4x4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %a[%c0, %c0], %x : memref<4x4xi32>, vector<4x4xi32>
  vector.transfer_write %v, %a[%c0, %c0] {expect.live, permutation_map = #flip} : vector<4x4xi32>, memref<4x4xi32>
  return
}

func.func @keep_write_back_through_transpose(%a: memref<4x4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %b = memref.transpose %a (i, j) -> (j, i) : memref<4x4xi32> to memref<4x4xi32, strided<[1, 4]>>
  %v = vector.transfer_read %a[%c0, %c0], %x : memref<4x4xi32>, vector<4x4xi32>
  vector.transfer_write %v, %b[%c0, %c0] {expect.live} : vector<4x4xi32>, memref<4x4xi32, strided<[1, 4]>>
  return
}

func.func @keep_next_row_of_clipped_transfer(%a: memref<4x4xi32>, %j: index, %x: i32, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  memref.store %x, %a[%c1, %c0] {expect.live} : memref<4x4xi32>
  vector.transfer_write %v, %a[%c0, %c2] : vector<4xi32>, memref<4x4xi32>
  vector.transfer_write %v, %a[%c0, %j] : vector<4xi32>, memref<4x4xi32>
  return
}

func.func @remove_equally_clipped(%a: memref<?xi32>, %i: index, %v: vector<4xi32>, %w: vector<4xi32>) {
  vector.transfer_write %v, %a[%i] {expect.dead} : vector<4xi32>, memref<?xi32>
  vector.transfer_write %w, %a[%i] {expect.live} : vector<4xi32>, memref<?xi32>
  return
}

func.func @keep_unequally_clipped(%a: memref<?xi32>, %n: index, %v: vector<4xi32>, %w: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %part = memref.subview %a[0][%n][1] : memref<?xi32> to memref<?xi32, strided<[1]>>
  vector.transfer_write %v, %a[%c0] {expect.live} : vector<4xi32>, memref<?xi32>
  vector.transfer_write %w, %part[%c0] : vector<4xi32>, memref<?xi32, strided<[1]>>
  return
}

// Whether lanes outside the view are written depends on the target.
func.func @keep_under_overhanging_store(%a: memref<8xi32>, %x: i32, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %part = memref.subview %a[0][2][1] : memref<8xi32> to memref<2xi32, strided<[1]>>
  memref.store %x, %a[%c3] {expect.live} : memref<8xi32>
  vector.store %v, %part[%c0] : memref<2xi32, strided<[1]>>, vector<4xi32>
  return
}

func.func @keep_overhanging_store(%a: memref<8xi32>, %i: index, %x: i32, %v: vector<4xi32>) {
  %part = memref.subview %a[0][2][1] : memref<8xi32> to memref<2xi32, strided<[1]>>
  vector.store %v, %part[%i] {expect.live} : memref<2xi32, strided<[1]>>, vector<4xi32>
  linalg.fill ins(%x : i32) outs(%part : memref<2xi32, strided<[1]>>)
  return
}

func.func @keep_under_packed_bits(%a: memref<8xi1>, %x: i1, %v: vector<8xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c1] {expect.live} : memref<8xi1>
  vector.store %v, %a[%c0] : memref<8xi1>, vector<8xi1>
  return
}

func.func @keep_read_by_scalable_load(%x: i32) -> vector<[4]xi32> {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %a = memref.alloca() : memref<64xi32>
  memref.store %x, %a[%c7] {expect.live} : memref<64xi32>
  %r = vector.load %a[%c0] : memref<64xi32>, vector<[4]xi32>
  return %r : vector<[4]xi32>
}

func.func @remove_vector_element(%a: memref<8xvector<4xi32>>, %v: vector<4xi32>, %w: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  memref.store %v, %a[%c1] {expect.dead} : memref<8xvector<4xi32>>
  memref.store %v, %a[%c2] {expect.live} : memref<8xvector<4xi32>>
  vector.store %w, %a[%c1] : memref<8xvector<4xi32>>, vector<4xi32>
  return
}

func.func @keep_read_through_type_cast(%x: i32) -> vector<4x4xi32> {
  %c3 = arith.constant 3 : index
  %a = memref.alloca() : memref<4x4xi32>
  %b = vector.type_cast %a : memref<4x4xi32> to memref<vector<4x4xi32>>
  memref.store %x, %a[%c3, %c3] {expect.live} : memref<4x4xi32>
  %r = memref.load %b[] : memref<vector<4x4xi32>>
  return %r : vector<4x4xi32>
}

func.func @remove_past_print(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  vector.print %x : i32 {expect.live}
  memref.store %y, %a[] : memref<i32>
  return
}
