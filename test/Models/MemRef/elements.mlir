// RUN: %check-dse %s

// Loads, stores and atomics of single elements.

#tiled = affine_map<(i) -> (i floordiv 4, i mod 4)>

func.func @remove_same_indices(%a: memref<?x?x?xf32>, %i: index, %j: index, %x: f32) {
  memref.store %x, %a[%i, %j, %i] {expect.dead} : memref<?x?x?xf32>
  memref.store %x, %a[%i, %j, %i] : memref<?x?x?xf32>
  return
}

func.func @keep_swapped_indices(%a: memref<?x?xf32>, %i: index, %j: index, %x: f32, %y: f32) {
  memref.store %x, %a[%i, %j] {expect.live} : memref<?x?xf32>
  memref.store %y, %a[%j, %i] {expect.live} : memref<?x?xf32>
  return
}

func.func @remove_past_read_of_neighbour(%a: memref<8xindex>, %x: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c0] {expect.dead} : memref<8xindex>
  %r = memref.load %a[%c1] : memref<8xindex>
  memref.store %r, %a[%c0] {expect.live} : memref<8xindex>
  return %r : index
}

// The stride may be zero.
func.func @keep_read_under_unknown_stride(%a: memref<8xi32, strided<[?]>>, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32, strided<[?]>>
  %r = memref.load %a[%c1] : memref<8xi32, strided<[?]>>
  memref.store %y, %a[%c0] : memref<8xi32, strided<[?]>>
  return %r : i32
}

func.func @keep_under_layout_without_strides(%a: memref<8xi32, #tiled>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32, #tiled>
  memref.store %y, %a[%c4] {expect.live} : memref<8xi32, #tiled>
  return
}

func.func @keep_neighbouring_bits(%a: memref<8xi1>, %x: i1, %y: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c0] {expect.live} : memref<8xi1>
  memref.store %y, %a[%c1] {expect.live} : memref<8xi1>
  return
}

func.func @keep_through_stored_memref(%x: i32) -> i32 {
  %a = memref.alloca() : memref<i32>
  %slot = memref.alloca() : memref<memref<i32>>
  memref.store %a, %slot[] {expect.live} : memref<memref<i32>>
  memref.store %x, %a[] {expect.live} : memref<i32>
  %b = memref.load %slot[] : memref<memref<i32>>
  %r = memref.load %b[] : memref<i32>
  return %r : i32
}

func.func @keep_through_copied_memref(%out: memref<memref<i32>>, %x: i32) {
  %a = memref.alloc() : memref<i32>
  %slot = memref.alloca() : memref<memref<i32>>
  memref.store %a, %slot[] {expect.live} : memref<memref<i32>>
  memref.copy %slot, %out {expect.live} : memref<memref<i32>> to memref<memref<i32>>
  memref.store %x, %a[] {expect.live} : memref<i32>
  return
}

// The atomic releases the buffer to other threads.
func.func @keep_before_atomic(%flag: memref<i32>, %x: i32, %y: i32) {
  %data = memref.get_global @data : memref<i32>
  %other = memref.get_global @flag : memref<i32>
  memref.store %x, %data[] {expect.live} : memref<i32>
  %old = memref.atomic_rmw assign %x, %other[] {expect.live} : (i32, memref<i32>) -> i32
  memref.store %y, %data[] : memref<i32>
  memref.store %y, %other[] : memref<i32>
  return
}

memref.global @data : memref<i32> = dense<0>
memref.global @flag : memref<i32> = dense<0>

func.func @remove_private_past_atomic(%flag: memref<i32>, %x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.dead} : memref<i32>
  %old = memref.atomic_rmw addi %x, %flag[] {expect.live} : (i32, memref<i32>) -> i32
  memref.store %y, %t[] : memref<i32>
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}

func.func @keep_read_in_generic_atomic(%a: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] {expect.live} : memref<i32>
  %r = memref.generic_atomic_rmw %a[] : memref<i32> {
^bb0(%old: i32):
    memref.atomic_yield %old : i32
  }
  memref.store %y, %a[] : memref<i32>
  return %r : i32
}
