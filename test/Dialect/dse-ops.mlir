// RUN: %check-dse %s

memfx.global "private" @unread 4
memfx.global @visible 4
memfx.global "private" external @elsewhere 4

func.func @remove_overwritten(%p: !memfx.ptr, %x: i32, %byte: i8, %n: index) {
  memfx.store %x, %p {expect.dead} : i32
  memfx.store %x, %p {expect.live} : i32
  %q = memfx.offset %p, 4
  %other = memfx.load %p : i8
  memfx.fill %byte, %q, %n * 4 {expect.dead}
  memfx.fill %other, %q, %n * 4 {expect.live}
  return
}

func.func @remove_before_free(%p: !memfx.ptr, %x: i32) {
  memfx.store %x, %p {expect.dead} : i32
  memfx.free %p
  return
}

func.func @keep_unless_internal(%x: i32) {
  %unread = memfx.address_of @unread
  memfx.store %x, %unread {expect.dead} : i32
  %visible = memfx.address_of @visible
  memfx.store %x, %visible {expect.live} : i32
  %elsewhere = memfx.address_of @elsewhere
  memfx.store %x, %elsewhere {expect.live} : i32
  return
}

func.func @keep_volatile_and_pinned(%x: i32, %byte: i8, %source: !memfx.ptr) {
  %p = memfx.alloca 4
  memfx.store volatile %x, %p {expect.live} : i32
  memfx.store %x, %p {expect.live, memfx.keep} : i32
  memfx.fill volatile %byte, %p, 4 {expect.live}
  memfx.copy volatile %source to %p, 4 {expect.live}
  return
}

func.func @keep_after_volatile(%p: !memfx.ptr, %x: i32) {
  memfx.store volatile %x, %p {expect.live} : i32
  memfx.store %x, %p {expect.live} : i32
  return
}

func.func @keep_before_release(%p: !memfx.ptr, %flag: !memfx.ptr, %x: i32, %y: i32) {
  memfx.store %x, %p {expect.live} : i32
  memfx.store atomic release %x, %flag align 4 {expect.live} : i32
  memfx.store %y, %p {expect.live} : i32
  memfx.fence release
  memfx.store %x, %p {expect.live} : i32
  return
}

func.func @keep_copied(%target: !memfx.ptr, %x: i32) {
  %p = memfx.alloca 4
  memfx.store %x, %p {expect.live} : i32
  memfx.copy %p to %target, 4 {expect.live}
  return
}

func.func @remove_through_casts(%m: memref<2xi32>, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c1] {expect.dead} : memref<2xi32>
  %p = memfx.from_memref %m : memref<2xi32>
  %second = memfx.offset %p, 4
  %raw = memfx.to_llvm %second
  llvm.store %y, %raw {expect.live} : i32, !llvm.ptr
  return
}

// An index may have four bytes, and then the two writes do not meet.
func.func @keep_element_of_unknown_size(%m: memref<4xindex>, %x: index, %y: i64) {
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c1] {expect.live} : memref<4xindex>
  %p = memfx.from_memref %m : memref<4xindex>
  %q = memfx.offset %p, 8
  memfx.store %y, %q {expect.live} : i64
  return
}
