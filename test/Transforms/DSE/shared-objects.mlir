// RUN: %check-dse %s

// Other threads reach a buffer in workgroup memory without being given it.

!shared = memref<8xi32, #gpu.address_space<workgroup>>
!private = memref<8xi32>

// A slower thread may still be in the scope.
func.func @keep_past_end_of_scope(%me: index, %x: i32) {
  memref.alloca_scope {
    %t = memref.alloca() : !shared
    memref.store %x, %t[%me] {expect.live} : !shared
  }
  gpu.barrier
  return
}

func.func @remove_private_at_end_of_scope(%me: index, %x: i32) {
  memref.alloca_scope {
    %t = memref.alloca() : !private
    memref.store %x, %t[%me] {expect.dead} : !private
  }
  gpu.barrier
  return
}

func.func private @exchange(%out: memref<i32>, %me: index, %other: index, %x: i32) {
  %t = memref.alloca() : !shared
  memref.store %x, %t[%me] : !shared
  %v = memref.load %t[%other] : !shared
  memref.store %v, %out[] : memref<i32>
  return
}

// This thread does not need its result, but another needs its store.
func.func @keep_call_that_writes_for_others(%me: index, %other: index, %x: i32) {
  %unread = memref.alloca() : memref<i32>
  call @exchange(%unread, %me, %other, %x) {expect.live} : (memref<i32>, index, index, i32) -> ()
  return
}

func.func private @exchange_alone(%out: memref<i32>, %me: index, %other: index, %x: i32) {
  %t = memref.alloca() : !private
  memref.store %x, %t[%me] : !private
  %v = memref.load %t[%other] : !private
  memref.store %v, %out[] : memref<i32>
  return
}

func.func @remove_call_that_writes_for_itself(%me: index, %other: index, %x: i32) {
  %unread = memref.alloca() : memref<i32>
  call @exchange_alone(%unread, %me, %other, %x) {expect.dead} : (memref<i32>, index, index, i32) -> ()
  return
}
