// RUN: %check-dse %s

// A call need not name what it captures if it may both read and write all shared
// memory. With less, it must.

llvm.func @read_and_keep(!llvm.ptr {memfx.pointer = #memfx.access<reads(4 bytes), captured>})
    attributes {memfx.effects = #memfx.effects<writes_other>}
llvm.func @write_and_keep(!llvm.ptr {memfx.pointer = #memfx.access<may_write(4 bytes), captured>})
    attributes {memfx.effects = #memfx.effects<reads_other, observable>}
llvm.func @read_only(!llvm.ptr {memfx.pointer = #memfx.access<reads(4 bytes)>})
    attributes {memfx.effects = #memfx.effects<reads_other, writes_other>}
llvm.func @unknown(!llvm.ptr)

llvm.func @keep_for_callee_that_reads_nothing_else(%one: i32, %x: i32) {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @read_and_keep(%t) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @keep_after_callee_that_writes_nothing_else(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.call @write_and_keep(%p) : (!llvm.ptr) -> ()
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_for_callee_that_does_not_capture(%one: i32, %x: i32) {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @read_only(%t) : (!llvm.ptr) -> ()
  llvm.return
}

// The summary must list the argument, although no access in the body names it.
llvm.func internal @pass_on(%p: !llvm.ptr {llvm.nocapture}) {
  llvm.call @unknown(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @keep_around_callee_that_promises_no_capture(%one: i32, %x: i32) -> i32 {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @pass_on(%t) : (!llvm.ptr) -> ()
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %v = llvm.load %t : !llvm.ptr -> i32
  llvm.return %v : i32
}
