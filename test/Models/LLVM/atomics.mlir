// RUN: %check-dse %s

// Volatile and atomic accesses, and fences.

llvm.func @keep_volatile_store(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store volatile %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_volatile_store_to_local(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store volatile %x, %t {expect.live} : i32, !llvm.ptr
  llvm.return
}

// The volatile store may fault, and a handler sees all but the local.
llvm.func @keep_before_volatile_store(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) {
  %local = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %local {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store volatile %x, %q {expect.live} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_write_back_of_volatile_load(%p: !llvm.ptr) {
  %v = llvm.load volatile %p {expect.live} : !llvm.ptr -> i32
  llvm.store %v, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_unordered_under_unordered(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p atomic unordered {alignment = 4 : i64, expect.dead} : i32, !llvm.ptr
  llvm.store %y, %p atomic unordered {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_unordered_under_plain(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p atomic unordered {alignment = 4 : i64, expect.live} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_monotonic_store(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p atomic monotonic {alignment = 4 : i64, expect.live} : i32, !llvm.ptr
  llvm.store %y, %p atomic monotonic {alignment = 4 : i64, expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_across_monotonic(%p: !llvm.ptr, %x: i32, %y: i32) {
  %flag = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %flag atomic monotonic {alignment = 4 : i64, expect.live} : i32, !llvm.ptr
  %old = llvm.atomicrmw add %flag, %x monotonic {expect.live} : !llvm.ptr, i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_across_release(%p: !llvm.ptr, %x: i32, %y: i32) {
  %flag = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %x, %flag atomic release {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_repeat_after_acquire(%p: !llvm.ptr) {
  %flag = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %p : !llvm.ptr -> i32
  %seen = llvm.load %flag atomic acquire {alignment = 4 : i64, expect.live} : !llvm.ptr -> i32
  llvm.store %v, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_read_by_update(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %old = llvm.atomicrmw xchg %p, %y monotonic {expect.live} : !llvm.ptr, i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_across_exchange_that_acquires_on_failure(%p: !llvm.ptr, %x: i32, %y: i32) {
  %flag = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %old = llvm.cmpxchg %flag, %x, %y monotonic acquire {expect.live} : !llvm.ptr, i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @across_fence(%p: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.fence seq_cst
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.store %y, %t : i32, !llvm.ptr
  %read = llvm.load %t : !llvm.ptr -> i32
  llvm.return %read : i32
}
