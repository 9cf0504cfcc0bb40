// RUN: %check-dse %s

// Without a layout or a triple, a pointer has four bytes or eight.

llvm.func @remove_pointer_under_pointer(%p: !llvm.ptr, %q: !llvm.ptr) {
  %same = llvm.getelementptr %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %p, %p {expect.dead} : !llvm.ptr, !llvm.ptr
  llvm.store %q, %same : !llvm.ptr, !llvm.ptr
  llvm.return
}

llvm.func @remove_pointer_under_eight_bytes(%p: !llvm.ptr, %x: i64) {
  llvm.store %p, %p {expect.dead} : !llvm.ptr, !llvm.ptr
  llvm.store %x, %p : i64, !llvm.ptr
  llvm.return
}

llvm.func @keep_pointer_under_four_bytes(%p: !llvm.ptr, %x: i32) {
  llvm.store %p, %p {expect.live} : !llvm.ptr, !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_second_pointer(%p: !llvm.ptr, %x: i32) {
  %second = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %at8 = llvm.getelementptr %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %p, %second {expect.live} : !llvm.ptr, !llvm.ptr
  llvm.store %p, %at8 : !llvm.ptr, !llvm.ptr
  llvm.return
}

func.func @keep_beside_memfx_pointer(%p: !memfx.ptr, %x: i64) {
  memfx.store %x, %p {expect.live} : i64
  memfx.store %p, %p : !memfx.ptr
  return
}

// With an index of 32 bits, the casts drop the upper half of %i.
func.func @keep_after_cast_through_index(%p: !llvm.ptr, %i: i64, %x: i8) {
  %index = arith.index_cast %i : i64 to index
  %j = arith.index_cast %index : index to i64
  %first = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %second = llvm.getelementptr %p[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %first {expect.live} : i8, !llvm.ptr
  llvm.store %x, %second {expect.live} : i8, !llvm.ptr
  return
}

// With an index of 32 bits, the loop does not run.
func.func @keep_before_loop_to_wide_index(%m: memref<i32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %wide = arith.constant 4294967296 : index
  memref.store %x, %m[] {expect.live} : memref<i32>
  scf.for %i = %c0 to %wide step %c1 {
    memref.store %y, %m[] : memref<i32>
  }
  return
}

module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
llvm.func @remove_under_pointer_by_triple(%p: !llvm.ptr, %x: i64) {
  llvm.store %x, %p {expect.dead} : i64, !llvm.ptr
  llvm.store %p, %p : !llvm.ptr, !llvm.ptr
  llvm.return
}
}

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnux32"} {
llvm.func @keep_under_pointer_of_x32(%p: !llvm.ptr, %x: i64) {
  llvm.store %x, %p {expect.live} : i64, !llvm.ptr
  llvm.store %p, %p : !llvm.ptr, !llvm.ptr
  llvm.return
}
}
