// RUN: %check-dse %s

// The start and the end of a buffer's life, and what lets it escape.

func.func private @use(index)

func.func @remove_before_dealloc(%a: memref<?xi32>, %i: index, %x: i32) {
  memref.store %x, %a[%i] {expect.dead} : memref<?xi32>
  memref.dealloc %a {expect.live} : memref<?xi32>
  return
}

func.func @keep_before_dealloc_of_part(%a: memref<8xi32>, %x: i32) {
  %c6 = arith.constant 6 : index
  %part = memref.subview %a[0][4][1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  memref.store %x, %a[%c6] {expect.live} : memref<8xi32>
  memref.dealloc %part {expect.live} : memref<4xi32, strided<[1]>>
  return
}

func.func @keep_before_realloc(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xi32>
  memref.store %x, %a[%c0] {expect.live} : memref<4xi32>
  %b = memref.realloc %a : memref<4xi32> to memref<8xi32>
  %r = memref.load %b[%c0] : memref<8xi32>
  return %r : i32
}

func.func @remove_in_measured_buffer(%n: index, %x: i32) -> (index, index) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc(%n) : memref<?xi32>
  memref.store %x, %a[%c0] {expect.dead} : memref<?xi32>
  memref.prefetch %a[%c0], read, locality<3>, data : memref<?xi32>
  %size = memref.dim %a, %c0 : memref<?xi32>
  %rank = memref.rank %a : memref<?xi32>
  return %size, %rank : index, index
}

func.func @keep_after_address_is_taken(%x: i32) {
  %a = memref.alloca() : memref<i32>
  %address = memref.extract_aligned_pointer_as_index %a : memref<i32> -> index
  memref.store %x, %a[] {expect.live} : memref<i32>
  func.call @use(%address) : (index) -> ()
  return
}

func.func @remove_at_end_of_scope(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  memref.alloca_scope {
    %t = memref.alloca() : memref<i32>
    memref.store %x, %t[] {expect.dead} : memref<i32>
    memref.store %y, %a[] {expect.live} : memref<i32>
  }
  return
}

// Other threads have this buffer without being given it.
func.func @keep_workgroup_memory_at_barrier(%i: index, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<8xi32, 3>
  memref.store %x, %a[%i] {expect.live} : memref<8xi32, 3>
  gpu.barrier
  memref.store %y, %a[%i] : memref<8xi32, 3>
  %r = memref.load %a[%c0] : memref<8xi32, 3>
  return %r : i32
}

func.func @keep_source_of_dma(%to: memref<8xi32, 1>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %from = memref.alloca() : memref<8xi32>
  %tag = memref.alloca() : memref<1xi32>
  memref.store %x, %from[%c0] {expect.live} : memref<8xi32>
  memref.dma_start %from[%c0], %to[%c0], %c8, %tag[%c0] : memref<8xi32>, memref<8xi32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c8 : memref<1xi32>
  return
}

func.func @remove_before_copy_of_static_source(%from: memref<8xi32>, %n: index, %x: i32) -> memref<?xi32> {
  %c7 = arith.constant 7 : index
  %to = memref.alloc(%n) : memref<?xi32>
  memref.store %x, %to[%c7] {expect.dead} : memref<?xi32>
  memref.copy %from, %to {expect.live} : memref<8xi32> to memref<?xi32>
  return %to : memref<?xi32>
}

func.func @keep_source_of_unranked_copy(%to: memref<*xi32>, %x: i32) {
  %c7 = arith.constant 7 : index
  %a = memref.alloca() : memref<8xi32>
  %from = memref.cast %a : memref<8xi32> to memref<*xi32>
  memref.store %x, %a[%c7] {expect.live} : memref<8xi32>
  memref.copy %from, %to {expect.live} : memref<*xi32> to memref<*xi32>
  return
}

func.func @keep_copy_back_through_transpose(%a: memref<4x4xi32>) {
  %t = memref.alloca() : memref<4x4xi32>
  %flipped = memref.transpose %a (i, j) -> (j, i) : memref<4x4xi32> to memref<4x4xi32, strided<[1, 4]>>
  memref.copy %a, %t {expect.live} : memref<4x4xi32> to memref<4x4xi32>
  memref.copy %t, %flipped {expect.live} : memref<4x4xi32> to memref<4x4xi32, strided<[1, 4]>>
  return
}

func.func @keep_source_of_transposing_copy(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloca() : memref<4x4xi32>
  %b = memref.alloca() : memref<4x4xi32>
  %flipped = memref.transpose %a (i, j) -> (j, i) : memref<4x4xi32> to memref<4x4xi32, strided<[1, 4]>>
  memref.store %x, %a[%c1, %c2] {expect.live} : memref<4x4xi32>
  memref.copy %flipped, %b {expect.live} : memref<4x4xi32, strided<[1, 4]>> to memref<4x4xi32>
  %r = memref.load %b[%c2, %c1] : memref<4x4xi32>
  return %r : i32
}
