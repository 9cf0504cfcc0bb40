// RUN: %check-dse %s

// Which addresses and lengths are equal, and which lie apart.

llvm.func @remove_at_equal_sums(%p: !llvm.ptr, %i: i64, %j: i64, %x: i8, %v: i8) {
  %sum = llvm.add %i, %j : i64
  %a = llvm.getelementptr inbounds %p[%sum] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %row = llvm.getelementptr inbounds %p[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %row[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.dead} : i8, !llvm.ptr
  llvm.store %v, %b {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_at_swapped_difference(%p: !llvm.ptr, %i: i64, %j: i64, %x: i8, %v: i8) {
  %up = llvm.sub %i, %j : i64
  %down = llvm.sub %j, %i : i64
  %a = llvm.getelementptr inbounds %p[%up] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %p[%down] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.live} : i8, !llvm.ptr
  llvm.store %v, %b : i8, !llvm.ptr
  llvm.return
}

llvm.func @remove_at_shift_and_product(%p: !llvm.ptr, %i: i64, %x: i8, %v: i8) {
  %c2 = llvm.mlir.constant(2 : i64) : i64
  %shifted = llvm.shl %i, %c2 : i64
  %a = llvm.getelementptr inbounds %p[%shifted] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %x, %a {expect.dead} : i8, !llvm.ptr
  llvm.store %v, %b {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_at_square_and_cube(%p: !llvm.ptr, %i: i64, %x: i8, %v: i8) {
  %square = llvm.mul %i, %i : i64
  %cube = llvm.mul %square, %i : i64
  %a = llvm.getelementptr inbounds %p[%square] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %p[%cube] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.live} : i8, !llvm.ptr
  llvm.store %v, %b : i8, !llvm.ptr
  llvm.return
}

llvm.func @remove_if_narrow_sum_cannot_wrap(%p: !llvm.ptr, %i: i8, %x: i8, %v: i8) {
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %next = llvm.add %i, %c1_i8 overflow<nsw> : i8
  %a = llvm.getelementptr inbounds %p[%next] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %q[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.dead} : i8, !llvm.ptr
  llvm.store %v, %b {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_narrow_sum_may_wrap(%p: !llvm.ptr, %i: i8, %x: i8, %v: i8) {
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %next = llvm.add %i, %c1_i8 : i8
  %a = llvm.getelementptr inbounds %p[%next] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %q[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.live} : i8, !llvm.ptr
  llvm.store %v, %b : i8, !llvm.ptr
  llvm.return
}

llvm.func @remove_if_narrow_sum_stays_in_range(%p: !llvm.ptr, %any: i8, %x: i8, %v: i8) {
  %c63_i8 = llvm.mlir.constant(63 : i8) : i8
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %i = llvm.and %any, %c63_i8 : i8
  %next = llvm.add %i, %c1_i8 : i8
  %a = llvm.getelementptr inbounds %p[%next] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %q[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.dead} : i8, !llvm.ptr
  llvm.store %v, %b {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_or_may_carry(%p: !llvm.ptr, %i: i64, %x: i8, %v: i8) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %odd = llvm.or %i, %c1 : i64
  %a = llvm.getelementptr inbounds %p[%odd] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %q[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.live} : i8, !llvm.ptr
  llvm.store %v, %b : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_zero_extension_beside_sign_extension(%p: !llvm.ptr, %i: i8, %x: i8, %v: i8) {
  %wide = llvm.zext %i : i8 to i64
  %a = llvm.getelementptr inbounds %p[%wide] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.live} : i8, !llvm.ptr
  llvm.store %v, %b : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_truncation(%p: !llvm.ptr, %i: i64, %x: i8, %v: i8) {
  %low = llvm.trunc %i : i64 to i8
  %a = llvm.getelementptr inbounds %p[%low] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.live} : i8, !llvm.ptr
  llvm.store %v, %b : i8, !llvm.ptr
  llvm.return
}

func.func @keep_truncated_index(%m: memref<?xi8>, %i: index, %x: i8, %v: i8) {
  %low = arith.index_cast %i : index to i8
  %j = arith.index_cast %low : i8 to index
  memref.store %x, %m[%j] {expect.live} : memref<?xi8>
  memref.store %v, %m[%i] : memref<?xi8>
  return
}

llvm.func @remove_past_read_of_neighbour(%p: !llvm.ptr, %i: i64, %x: i8, %v: i8) -> i8 {
  %a = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %a[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.dead} : i8, !llvm.ptr
  %r = llvm.load %b : !llvm.ptr -> i8
  llvm.store %v, %a {expect.live} : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @keep_past_read_at_other_index(%p: !llvm.ptr, %i: i64, %j: i64, %x: i8, %v: i8) -> i8 {
  %a = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.getelementptr inbounds %p[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %a {expect.live} : i8, !llvm.ptr
  %r = llvm.load %b : !llvm.ptr -> i8
  llvm.store %v, %a : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @keep_only_within_range_of_read(%p: !llvm.ptr, %any: i64, %x: i8, %v: i8) -> i8 {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %i = llvm.urem %any, %c8 : i64
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %last = llvm.getelementptr inbounds %p[7] : (!llvm.ptr) -> !llvm.ptr, i8
  %after = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %last {expect.live} : i8, !llvm.ptr
  llvm.store %x, %after {expect.dead} : i8, !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %v, %last : i8, !llvm.ptr
  llvm.store %v, %after : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @keep_within_range_of_negated_index(%p: !llvm.ptr, %any: i64, %x: i8, %v: i8) -> i8 {
  %c7 = llvm.mlir.constant(7 : i64) : i64
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %i = llvm.and %any, %c7 : i64
  %down = llvm.sub %c0, %i : i64
  %q = llvm.getelementptr inbounds %p[%down] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %low = llvm.getelementptr inbounds %p[-7] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %low {expect.live} : i8, !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %v, %low : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @remove_bounded_store_under_fill(%p: !llvm.ptr, %any: i64, %x: i8, %v: i8) {
  %c7 = llvm.mlir.constant(7 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %i = llvm.and %any, %c7 : i64
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %q {expect.dead} : i8, !llvm.ptr
  "llvm.intr.memset"(%p, %v, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_bounded_store_past_fill(%p: !llvm.ptr, %any: i64, %x: i8, %v: i8) {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %i = llvm.and %any, %c8 : i64
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  "llvm.intr.memset"(%p, %v, %c8) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_narrow_index_below_fill(%p: !llvm.ptr, %i: i8, %x: i8, %v: i8) {
  %c256 = llvm.mlir.constant(256 : i64) : i64
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  "llvm.intr.memset"(%p, %v, %c256) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @remove_below_forward_read(%p: !llvm.ptr, %i: i64, %x: i8, %v: i8) -> i8 {
  %array = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %q = llvm.getelementptr inbounds|nuw %array[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.dead} : i8, !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %v, %p {expect.live} : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @keep_below_signed_read(%p: !llvm.ptr, %i: i64, %x: i8, %v: i8) -> i8 {
  %array = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %q = llvm.getelementptr inbounds %array[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %v, %p : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @keep_if_read_steps_back_after_forward(%p: !llvm.ptr, %i: i64, %x: i8, %v: i8) -> i8 {
  %array = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %q = llvm.getelementptr inbounds|nuw %array[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %back = llvm.getelementptr inbounds %q[-8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  %r = llvm.load %back : !llvm.ptr -> i8
  llvm.store %v, %p : i8, !llvm.ptr
  llvm.return %r : i8
}

// 4 * 2^62 is 0, and 4 * (2^62 + 1) is 4.
llvm.func @keep_if_offset_overflows(%p: !llvm.ptr, %x: i8, %v: i8) -> i8 {
  %c4611686018427387905 = llvm.mlir.constant(4611686018427387905 : i64) : i64
  %q = llvm.getelementptr %p[%c4611686018427387905] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %four = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %four {expect.live} : i8, !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %v, %four : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @keep_if_offsets_differ_in_high_bits(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c4294967296 = llvm.mlir.constant(4294967296 : i64) : i64
  %q = llvm.getelementptr inbounds %p[%c4294967296] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  llvm.store %v, %q : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_bounded_index_wraps(%p: !llvm.ptr, %any: i64, %x: i8, %v: i8) -> i8 {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %c4611686018427387904 = llvm.mlir.constant(4611686018427387904 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %bit = llvm.and %any, %c4 : i64
  %i = llvm.mul %bit, %c4611686018427387904 : i64
  %j = llvm.add %i, %c8 : i64
  %q = llvm.getelementptr %p[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %eight = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %eight {expect.live} : i8, !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %v, %eight : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @remove_fill_of_equal_length(%p: !llvm.ptr, %n: i64, %x: i8, %v: i8) {
  "llvm.intr.memset"(%p, %x, %n) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memset"(%p, %v, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_fill_of_other_length(%p: !llvm.ptr, %n: i64, %k: i64, %x: i8, %v: i8) {
  "llvm.intr.memset"(%p, %x, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memset"(%p, %v, %k) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_store_under_fill_that_may_be_empty(%p: !llvm.ptr, %n: i64, %x: i8, %v: i8) {
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  "llvm.intr.memset"(%p, %v, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

// A length is unsigned.
llvm.func @keep_fill_of_narrow_length(%p: !llvm.ptr, %n: i8, %x: i8, %v: i8) {
  %c128 = llvm.mlir.constant(128 : i64) : i64
  "llvm.intr.memset"(%p, %x, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i8) -> ()
  "llvm.intr.memset"(%p, %v, %c128) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_fill_of_negative_looking_length(%p: !llvm.ptr, %x: i8) {
  %cm1_i8 = llvm.mlir.constant(-1 : i8) : i8
  "llvm.intr.memset"(%p, %x, %cm1_i8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i8) -> ()
  llvm.return
}

llvm.func @keep_before_copy_of_narrow_length(%p: !llvm.ptr, %out: !llvm.ptr {llvm.noalias}, %n: i8, %x: i8, %v: i8) {
  %q = llvm.getelementptr inbounds %p[200] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  "llvm.intr.memcpy"(%out, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i8) -> ()
  llvm.store %v, %q : i8, !llvm.ptr
  llvm.return
}

func.func @keep_last_value_of_stepped_variable(%m: memref<8xi8>, %x: i8, %v: i8) {
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  memref.store %x, %m[%c6] {expect.live} : memref<8xi8>
  memref.store %x, %m[%c7] {expect.dead} : memref<8xi8>
  scf.for %i = %c0 to %c8 step %c2 {
    %r = memref.load %m[%i] : memref<8xi8>
    vector.print %r : i8
  }
  memref.store %v, %m[%c6] : memref<8xi8>
  memref.store %v, %m[%c7] : memref<8xi8>
  return
}

func.func @keep_last_value_from_unknown_start(%m: memref<8xi8>, %any: index, %x: i8, %v: i8) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  %start = arith.andi %any, %c1 : index
  memref.store %x, %m[%c7] {expect.live} : memref<8xi8>
  scf.for %i = %start to %c8 step %c2 {
    %r = memref.load %m[%i] : memref<8xi8>
    vector.print %r : i8
  }
  memref.store %v, %m[%c7] : memref<8xi8>
  return
}

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<4xi64>>} {
llvm.func @keep_if_32_bit_offsets_meet(%p: !llvm.ptr, %x: i8, %v: i8) -> i8 {
  %c4294967296 = llvm.mlir.constant(4294967296 : i64) : i64
  %q = llvm.getelementptr %p[%c4294967296] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %v, %p : i8, !llvm.ptr
  llvm.return %r : i8
}

}
