// RUN: %check-dse %s

// Local allocations, their end of life, and the ways they become visible elsewhere.

func.func private @publish(memref<8xi32>)
func.func private @opaque()

func.func @remove_written_but_other_element_read(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<8xi32>
  memref.store %x, %t[%c0] : memref<8xi32>
  // The buffer is read, but never this element.
  memref.store %y, %t[%c1] {expect.dead} : memref<8xi32>
  %r = memref.load %t[%c0] : memref<8xi32>
  memref.dealloc %t : memref<8xi32>
  return %r : i32
}

func.func @remove_before_dealloc(%owned: memref<8xi32>, %i: index, %x: i32) {
  // Freeing ends the contents, even of a buffer the caller allocated.
  memref.store %x, %owned[%i] {expect.dead} : memref<8xi32>
  memref.dealloc %owned : memref<8xi32>
  return
}

func.func @keep_before_realloc(%x: i32) -> i32 {
  %c6 = arith.constant 6 : index
  %t = memref.alloc() : memref<8xi32>
  // memref.realloc declares Free and Allocate but no Read, and it keeps the contents.
  memref.store %x, %t[%c6] {expect.live} : memref<8xi32>
  %u = memref.realloc %t : memref<8xi32> to memref<16xi32>
  %r = memref.load %u[%c6] : memref<16xi32>
  memref.dealloc %u : memref<16xi32>
  return %r : i32
}

func.func @keep_returned_through_branch(%a: memref<8xi32>, %c: i1, %x: i32) -> memref<8xi32> {
  %t = memref.alloc() : memref<8xi32>
  // Never loaded here, but one arm hands the buffer to the caller.
  linalg.fill {expect.live} ins(%x : i32) outs(%t : memref<8xi32>)
  %r = scf.if %c -> memref<8xi32> {
    scf.yield %t : memref<8xi32>
  } else {
    scf.yield %a : memref<8xi32>
  }
  return %r : memref<8xi32>
}

func.func @remove_before_capture(%x: i32, %y: i32, %z: i32) {
  %t = memref.alloca() : memref<8xi32>
  // The buffer has not escaped when the first opaque call runs.
  linalg.fill {expect.dead} ins(%x : i32) outs(%t : memref<8xi32>)
  func.call @opaque() : () -> ()
  linalg.fill ins(%y : i32) outs(%t : memref<8xi32>)
  func.call @publish(%t) : (memref<8xi32>) -> ()
  // Now a call without operands can read it.
  linalg.fill {expect.live} ins(%z : i32) outs(%t : memref<8xi32>)
  func.call @opaque() : () -> ()
  // The stack frame ends; escaping does not extend its life.
  linalg.fill {expect.dead} ins(%x : i32) outs(%t : memref<8xi32>)
  return
}

func.func @keep_escaped_in_earlier_iteration(%x: i32, %y: i32) {
  %t = memref.alloca() : memref<8xi32>
  affine.for %i = 0 to 2 {
    // The escape is later in the block but earlier in time, on the second iteration.
    linalg.fill {expect.live} ins(%x : i32) outs(%t : memref<8xi32>)
    func.call @opaque() : () -> ()
    linalg.fill ins(%y : i32) outs(%t : memref<8xi32>)
    func.call @publish(%t) : (memref<8xi32>) -> ()
  }
  return
}

func.func @keep_buffer_stored_as_a_value(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : memref<memref<i32>>
  memref.store %t, %box[] : memref<memref<i32>>
  // The other user of the buffer is a store, but it stores the buffer itself.
  memref.store %x, %t[] {expect.live} : memref<i32>
  %same = memref.load %box[] : memref<memref<i32>>
  %r = memref.load %same[] : memref<i32>
  return %r : i32
}

func.func @keep_read_through_tensor_round_trip(%x: i32) -> i32 {
  %t = memref.alloc() : memref<i32>
  // Neither conversion is ViewLike, and the final load has no path of views to this buffer.
  memref.store %x, %t[] {expect.live} : memref<i32>
  %value = bufferization.to_tensor %t restrict : memref<i32> to tensor<i32>
  %again = bufferization.to_buffer %value read_only : tensor<i32> to memref<i32>
  %r = memref.load %again[] : memref<i32>
  memref.dealloc %t : memref<i32>
  return %r : i32
}

func.func private @second_element(%m: memref<8xi32>) -> i32 {
  %v = affine.load %m[1] : memref<8xi32>
  return %v : i32
}

func.func @remove_element_that_callee_skips(%x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  // The private callee neither reads this element nor keeps the buffer.
  affine.store %x, %t[0] {expect.dead} : memref<8xi32>
  // The callee reads this one.
  affine.store %y, %t[1] {expect.live} : memref<8xi32>
  %r = func.call @second_element(%t) : (memref<8xi32>) -> i32
  return %r : i32
}

func.func @keep_after_address_is_taken_by_pure_op(%x: i32) -> index {
  %t = memref.alloca() : memref<i32>
  %address = memref.extract_aligned_pointer_as_index %t : memref<i32> -> index
  memref.store %x, %t[] {expect.live} : memref<i32>
  func.call @opaque() : () -> ()
  return %address : index
}

func.func @remove_after_buffer_is_measured(%n: index, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %t = memref.alloca(%n) : memref<?xi32>
  %size = memref.dim %t, %c0 : memref<?xi32>
  memref.store %x, %t[%c0] {expect.dead} : memref<?xi32>
  func.call @opaque() : () -> ()
  return %size : index
}

func.func private @fetch() -> memref<8xi32>

func.func @keep_read_through_pointer_made_after_capture(%x: i32) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  call @publish(%t) : (memref<8xi32>) -> ()
  %u = call @fetch() : () -> memref<8xi32>
  affine.store %x, %t[0] {expect.live} : memref<8xi32>
  %v = affine.load %u[0] : memref<8xi32>
  return %v : i32
}

func.func @remove_read_through_pointer_made_before_capture(%x: i32) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  %u = call @fetch() : () -> memref<8xi32>
  call @publish(%t) : (memref<8xi32>) -> ()
  affine.store %x, %t[0] {expect.dead} : memref<8xi32>
  %v = affine.load %u[0] : memref<8xi32>
  return %v : i32
}

func.func private @pass(memref<8xi32>) -> memref<8xi32>

func.func @keep_read_through_result_of_capturing_call(%x: i32) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  %u = call @pass(%t) : (memref<8xi32>) -> memref<8xi32>
  affine.store %x, %t[0] {expect.live} : memref<8xi32>
  %v = affine.load %u[0] : memref<8xi32>
  return %v : i32
}

func.func @keep_store_through_unknown_pointer_to_captured(%x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  %u = call @pass(%t) : (memref<8xi32>) -> memref<8xi32>
  affine.store %x, %u[0] {expect.live} : memref<8xi32>
  %v = affine.load %t[0] : memref<8xi32>
  affine.store %y, %u[0] : memref<8xi32>
  return %v : i32
}

// The call between the two captures reads only the first buffer.
func.func @remove_only_what_is_captured_later(%x: i32, %y: i32) {
  %late = memref.alloca() : memref<8xi32>
  %early = memref.alloca() : memref<8xi32>
  call @publish(%early) : (memref<8xi32>) -> ()
  affine.store %x, %early[0] {expect.live} : memref<8xi32>
  affine.store %x, %late[0] {expect.dead} : memref<8xi32>
  call @opaque() : () -> ()
  affine.store %y, %early[0] : memref<8xi32>
  affine.store %y, %late[0] {expect.live} : memref<8xi32>
  call @publish(%late) : (memref<8xi32>) -> ()
  return
}

func.func @keep_store_to_argument_that_may_alias(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] {expect.live} : memref<i32>
  %v = memref.load %b[] : memref<i32>
  memref.store %y, %a[] : memref<i32>
  return %v : i32
}

func.func @remove_store_to_noalias_argument(%a: memref<i32> {llvm.noalias}, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  %v = memref.load %b[] : memref<i32>
  memref.store %y, %a[] {expect.live} : memref<i32>
  return %v : i32
}

func.func @keep_between_argument_and_unknown_pointer(%a: memref<8xi32>, %x: i32, %y: i32) -> (i32, i32) {
  %u = call @fetch() : () -> memref<8xi32>
  affine.store %x, %a[0] {expect.live} : memref<8xi32>
  %v = affine.load %u[1] : memref<8xi32>
  affine.store %y, %a[0] : memref<8xi32>
  affine.store %x, %u[2] {expect.live} : memref<8xi32>
  %w = affine.load %a[3] : memref<8xi32>
  affine.store %y, %u[2] : memref<8xi32>
  return %v, %w : i32, i32
}

func.func @keep_read_at_variable_index(%i: index, %j: index, %x: i32, %y: i32) -> (i32, i32, i32) {
  %t = memref.alloca() : memref<8xi32>
  affine.store %x, %t[5] {expect.live} : memref<8xi32>
  %u = memref.load %t[%i] : memref<8xi32>
  %s = memref.alloca() : memref<8xi32>
  memref.store %x, %s[%i] {expect.live} : memref<8xi32>
  %v = affine.load %s[5] : memref<8xi32>
  %r = memref.alloca() : memref<8xi32>
  memref.store %x, %r[%i] {expect.live} : memref<8xi32>
  %w = memref.load %r[%j] : memref<8xi32>
  return %u, %v, %w : i32, i32, i32
}

func.func @remove_under_fill_of_whole_buffer(%n: index, %i: index, %j: index, %x: i32, %y: i32) -> i32 {
  %t = memref.alloc(%n) : memref<?xi32>
  memref.store %x, %t[%i] {expect.dead} : memref<?xi32>
  linalg.fill ins(%y : i32) outs(%t : memref<?xi32>)
  %v = memref.load %t[%j] : memref<?xi32>
  return %v : i32
}

func.func @keep_beside_fill_of_other_length(%n: index, %m: index, %i: index, %j: index, %x: i32, %y: i32) -> i32 {
  %t = memref.alloc(%n) : memref<?xi32>
  memref.store %x, %t[%i] {expect.live} : memref<?xi32>
  %part = memref.subview %t[0][%m][1] : memref<?xi32> to memref<?xi32, strided<[1]>>
  linalg.fill ins(%y : i32) outs(%part : memref<?xi32, strided<[1]>>)
  %v = memref.load %t[%j] : memref<?xi32>
  return %v : i32
}

func.func @keep_in_gap_of_strided_buffer(%x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<4xi32, strided<[2]>>
  %all = memref.reinterpret_cast %t to offset: [0], sizes: [7], strides: [1] : memref<4xi32, strided<[2]>> to memref<7xi32>
  affine.store %x, %all[1] {expect.live} : memref<7xi32>
  linalg.fill ins(%y : i32) outs(%t : memref<4xi32, strided<[2]>>)
  %v = affine.load %all[1] : memref<7xi32>
  return %v : i32
}
