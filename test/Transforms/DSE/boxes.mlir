// RUN: %check-dse %s

// Strided and symbolic sets of bytes, however they are spelled.

func.func @remove_fill_under_halves(%m: memref<4x8xi32>, %x: i32, %v: i32) {
  %left = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<4x8xi32> to memref<4x4xi32, strided<[8, 1]>>
  %right = memref.subview %m[0, 4] [4, 4] [1, 1] : memref<4x8xi32> to memref<4x4xi32, strided<[8, 1], offset: 4>>
  linalg.fill {expect.dead} ins(%x : i32) outs(%m : memref<4x8xi32>)
  linalg.fill {expect.live} ins(%v : i32) outs(%left : memref<4x4xi32, strided<[8, 1]>>)
  linalg.fill {expect.live} ins(%v : i32) outs(%right : memref<4x4xi32, strided<[8, 1], offset: 4>>)
  return
}

func.func @keep_gap_between_rows(%m: memref<4x8xi32>, %x: i32, %v: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c3 = arith.constant 3 : index
  %left = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<4x8xi32> to memref<4x4xi32, strided<[8, 1]>>
  memref.store %x, %m[%c1, %c4] {expect.live} : memref<4x8xi32>
  memref.store %x, %m[%c1, %c3] {expect.dead} : memref<4x8xi32>
  linalg.fill ins(%v : i32) outs(%left : memref<4x4xi32, strided<[8, 1]>>)
  return
}

func.func @remove_past_read_of_other_columns(%m: memref<4x8xi32>, %x: i32, %v: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %left = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<4x8xi32> to memref<4x4xi32, strided<[8, 1]>>
  linalg.fill {expect.dead} ins(%x : i32) outs(%left : memref<4x4xi32, strided<[8, 1]>>)
  %r = memref.load %m[%c1, %c4] : memref<4x8xi32>
  linalg.fill {expect.live} ins(%v : i32) outs(%left : memref<4x4xi32, strided<[8, 1]>>)
  return %r : i32
}

func.func @keep_before_read_of_last_row(%m: memref<4x8xi32>, %x: i32, %v: i32) -> i32 {
  %c3 = arith.constant 3 : index
  %left = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<4x8xi32> to memref<4x4xi32, strided<[8, 1]>>
  linalg.fill {expect.live} ins(%x : i32) outs(%left : memref<4x4xi32, strided<[8, 1]>>)
  %r = memref.load %m[%c3, %c3] : memref<4x8xi32>
  linalg.fill {expect.live} ins(%v : i32) outs(%left : memref<4x4xi32, strided<[8, 1]>>)
  return %r : i32
}

func.func @remove_fill_under_transpose(%m: memref<?x?xi32>, %x: i32, %v: i32) {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
  linalg.fill {expect.dead} ins(%x : i32) outs(%m : memref<?x?xi32>)
  linalg.fill {expect.live} ins(%v : i32) outs(%t : memref<?x?xi32, strided<[1, ?]>>)
  return
}

func.func @keep_only_outside_negative_stride(%m: memref<8xi32>, %x: i32, %v: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %back = memref.reinterpret_cast %m to offset: [4], sizes: [3], strides: [-1] : memref<8xi32> to memref<3xi32, strided<[-1], offset: 4>>
  memref.store %x, %m[%c1] {expect.live} : memref<8xi32>
  memref.store %x, %m[%c2] {expect.dead} : memref<8xi32>
  memref.store %x, %m[%c5] {expect.live} : memref<8xi32>
  linalg.fill ins(%v : i32) outs(%back : memref<3xi32, strided<[-1], offset: 4>>)
  return
}

func.func @keep_before_read_with_unknown_stride(%m: memref<8xi32>, %s: index, %x: i32, %v: i32) -> memref<2xi32> {
  %c1 = arith.constant 1 : index
  %out = memref.alloc() : memref<2xi32>
  %any = memref.reinterpret_cast %m to offset: [4], sizes: [2], strides: [%s] : memref<8xi32> to memref<2xi32, strided<[?], offset: 4>>
  memref.store %x, %m[%c1] {expect.live} : memref<8xi32>
  memref.copy %any, %out : memref<2xi32, strided<[?], offset: 4>> to memref<2xi32>
  memref.store %v, %m[%c1] : memref<8xi32>
  return %out : memref<2xi32>
}

func.func @keep_beside_zero_stride(%m: memref<8xi32>, %x: i32, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [0] : memref<8xi32> to memref<8xi32, strided<[0]>>
  memref.store %x, %m[%c0] {expect.dead} : memref<8xi32>
  memref.store %x, %m[%c1] {expect.live} : memref<8xi32>
  linalg.fill ins(%v : i32) outs(%one : memref<8xi32, strided<[0]>>)
  return
}

func.func @keep_if_indices_may_coincide(%m: memref<2xi32, strided<[?]>>, %x: i32, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c0] {expect.live} : memref<2xi32, strided<[?]>>
  %r = memref.load %m[%c1] : memref<2xi32, strided<[?]>>
  memref.store %v, %m[%c0] : memref<2xi32, strided<[?]>>
  return %r : i32
}

func.func @keep_after_overlapping_rows(%m: memref<8xi32>, %x: i32, %v: i32) {
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %rows = memref.reinterpret_cast %m to offset: [0], sizes: [2, 4], strides: [2, 1] : memref<8xi32> to memref<2x4xi32, strided<[2, 1]>>
  memref.store %x, %m[%c5] {expect.dead} : memref<8xi32>
  memref.store %x, %m[%c6] {expect.live} : memref<8xi32>
  linalg.fill ins(%v : i32) outs(%rows : memref<2x4xi32, strided<[2, 1]>>)
  return
}

func.func @keep_before_empty_box(%m: memref<4x8xi32>, %x: i32, %v: i32) {
  %c0 = arith.constant 0 : index
  %none = memref.subview %m[0, 0] [0, 4] [1, 1] : memref<4x8xi32> to memref<0x4xi32, strided<[8, 1]>>
  memref.store %x, %m[%c0, %c0] {expect.live} : memref<4x8xi32>
  linalg.fill ins(%v : i32) outs(%none : memref<0x4xi32, strided<[8, 1]>>)
  return
}

func.func @keep_before_box_that_may_be_empty(%m: memref<?xi32>, %x: i32, %v: i32) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  memref.store %x, %m[%c1] {expect.live} : memref<?xi32>
  %n = memref.dim %m, %c0 : memref<?xi32>
  %half = arith.divui %n, %c2 : index
  %low = memref.subview %m[0] [%half] [1] : memref<?xi32> to memref<?xi32, strided<[1]>>
  linalg.fill ins(%v : i32) outs(%low : memref<?xi32, strided<[1]>>)
  return
}

func.func @remove_element_of_dynamic_view(%m: memref<?xi32, strided<[?], offset: ?>>, %i: index, %x: i32, %v: i32) {
  %c3 = arith.constant 3 : index
  memref.store %x, %m[%i] {expect.dead} : memref<?xi32, strided<[?], offset: ?>>
  memref.store %x, %m[%c3] {expect.dead} : memref<?xi32, strided<[?], offset: ?>>
  linalg.fill {expect.live} ins(%v : i32) outs(%m : memref<?xi32, strided<[?], offset: ?>>)
  return
}

func.func @keep_element_of_other_view(%m: memref<?xi32>, %n: index, %i: index, %x: i32, %v: i32) {
  %low = memref.subview %m[0] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1]>>
  memref.store %x, %m[%i] {expect.live} : memref<?xi32>
  linalg.fill ins(%v : i32) outs(%low : memref<?xi32, strided<[1]>>)
  return
}

// Both counts may be negative, and then the nest writes nothing.
func.func @keep_before_nest_of_two_unknown_counts(%p: !llvm.ptr, %n: i64, %k: i64, %x: i8, %v: i8) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %all = arith.muli %n, %k overflow<nsw> : i64
  "llvm.intr.memset"(%p, %x, %all) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  scf.for %i = %c0_i64 to %n step %c1_i64 : i64 {
    %row = arith.muli %i, %k overflow<nsw> : i64
    scf.for %j = %c0_i64 to %k step %c1_i64 : i64 {
      %at = arith.addi %row, %j overflow<nsw> : i64
      %q = llvm.getelementptr inbounds %p[%at] : (!llvm.ptr, i64) -> !llvm.ptr, i8
      llvm.store %v, %q : i8, !llvm.ptr
    }
  }
  return
}

func.func @remove_box_of_many_runs_under_equal_box(%m: memref<100000xi8, strided<[2]>>, %x: i8, %v: i8) {
  linalg.fill {expect.dead} ins(%x : i8) outs(%m : memref<100000xi8, strided<[2]>>)
  linalg.fill {expect.live} ins(%v : i8) outs(%m : memref<100000xi8, strided<[2]>>)
  return
}

func.func @keep_gap_in_box_of_many_runs(%m: memref<200000xi8>, %x: i8, %v: i8) {
  %c1 = arith.constant 1 : index
  %even = memref.subview %m[0] [100000] [2] : memref<200000xi8> to memref<100000xi8, strided<[2]>>
  memref.store %x, %m[%c1] {expect.live} : memref<200000xi8>
  linalg.fill ins(%v : i8) outs(%even : memref<100000xi8, strided<[2]>>)
  return
}

func.func @keep_in_huge_box(%m: memref<4611686018427387904x4611686018427387904xi32>, %x: i32, %v: i32) {
  %c1 = arith.constant 1 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<4611686018427387904x4611686018427387904xi32>)
  memref.store %v, %m[%c1, %c1] {expect.live} : memref<4611686018427387904x4611686018427387904xi32>
  return
}

// The size of an index is not known, so neither are the bytes of the view.
func.func @keep_bytes_under_view_of_indices(%bytes: memref<16xi8>, %x: i8, %v: index) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %view = memref.view %bytes[%c0][] : memref<16xi8> to memref<1xindex>
  memref.store %x, %bytes[%c7] {expect.live} : memref<16xi8>
  memref.store %v, %view[%c0] : memref<1xindex>
  return
}

llvm.func @keep_bytes_after_short_vector(%p: !llvm.ptr, %x: i8, %v: vector<3xf32>) {
  %last = llvm.getelementptr inbounds %p[11] : (!llvm.ptr) -> !llvm.ptr, i8
  %after = llvm.getelementptr inbounds %p[12] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %last {expect.dead} : i8, !llvm.ptr
  llvm.store %x, %after {expect.live} : i8, !llvm.ptr
  llvm.store %v, %p : vector<3xf32>, !llvm.ptr
  llvm.return
}

llvm.func @keep_bytes_after_packed_vector(%p: !llvm.ptr, %x: i8, %v: vector<8xi1>) {
  %after = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %after {expect.live} : i8, !llvm.ptr
  llvm.store %v, %p : vector<8xi1>, !llvm.ptr
  llvm.return
}

llvm.func @keep_scalable_vector_under_fixed(%p: !llvm.ptr, %x: vector<[4]xi32>, %v: vector<4xi32>) {
  llvm.store %x, %p {expect.live} : vector<[4]xi32>, !llvm.ptr
  llvm.store %v, %p : vector<4xi32>, !llvm.ptr
  llvm.return
}

llvm.func @keep_element_of_unknown_stride(%p: !llvm.ptr, %x: i8, %v: i8) {
  %second = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, f80
  %bytes = llvm.getelementptr inbounds %p[10] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %second {expect.live} : i8, !llvm.ptr
  llvm.store %v, %bytes : i8, !llvm.ptr
  llvm.return
}

func.func @remove_under_same_mask(%m: memref<4xi32>, %mask: vector<4xi1>, %x: vector<4xi32>, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  vector.maskedstore %m[%c0], %mask, %x {expect.dead} : memref<4xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %m[%c0], %mask, %v {expect.live} : memref<4xi32>, vector<4xi1>, vector<4xi32>
  return
}

func.func @keep_under_other_mask(%m: memref<4xi32>, %mask: vector<4xi1>, %other: vector<4xi1>, %x: vector<4xi32>, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  vector.maskedstore %m[%c0], %mask, %x {expect.live} : memref<4xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %m[%c0], %other, %v : memref<4xi32>, vector<4xi1>, vector<4xi32>
  return
}

func.func @keep_under_compressed_mask(%m: memref<4xi32>, %mask: vector<4xi1>, %x: vector<4xi32>, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  vector.maskedstore %m[%c0], %mask, %x {expect.live} : memref<4xi32>, vector<4xi1>, vector<4xi32>
  vector.compressstore %m[%c0], %mask, %v : memref<4xi32>, vector<4xi1>, vector<4xi32>
  return
}

func.func @keep_element_under_mask(%m: memref<4xi32>, %mask: vector<4xi1>, %x: i32, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] {expect.live} : memref<4xi32>
  vector.maskedstore %m[%c0], %mask, %v : memref<4xi32>, vector<4xi1>, vector<4xi32>
  return
}
