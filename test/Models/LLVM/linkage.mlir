// RUN: %check-dse %s

// Which definitions are the ones that the program uses.

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {

llvm.func internal @internal(%p: !llvm.ptr) {
  llvm.return
}

llvm.func @remove_across_internal(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @internal(%p) : (!llvm.ptr) -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @local(%p: !llvm.ptr) attributes {dso_local} {
  llvm.return
}

llvm.func @remove_across_local(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @local(%p) : (!llvm.ptr) -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @preemptible(%p: !llvm.ptr) {
  llvm.return
}

llvm.func @keep_across_preemptible(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @preemptible(%p) : (!llvm.ptr) -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func weak @weak(%p: !llvm.ptr) attributes {dso_local} {
  llvm.return
}

llvm.func @keep_across_weak(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @weak(%p) : (!llvm.ptr) -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func linkonce_odr @odr(%p: !llvm.ptr) attributes {dso_local} {
  llvm.return
}

llvm.func @keep_across_odr(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @odr(%p) : (!llvm.ptr) -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.mlir.global internal @unread(0 : i32) : i32
llvm.mlir.global external @exported(0 : i32) {dso_local} : i32
llvm.mlir.global internal @in_section(0 : i32) {section = ".noinit"} : i32
llvm.mlir.global internal @set_by_host(0 : i32) {externally_initialized} : i32
llvm.mlir.global external @table() : !llvm.array<1 x i32>

llvm.func @globals_that_nothing_here_reads(%x: i32) {
  %unread = llvm.mlir.addressof @unread : !llvm.ptr
  %exported = llvm.mlir.addressof @exported : !llvm.ptr
  %in_section = llvm.mlir.addressof @in_section : !llvm.ptr
  %set_by_host = llvm.mlir.addressof @set_by_host : !llvm.ptr
  llvm.store %x, %unread {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %exported {expect.live} : i32, !llvm.ptr
  llvm.store %x, %in_section {expect.live} : i32, !llvm.ptr
  llvm.store %x, %set_by_host {expect.live} : i32, !llvm.ptr
  llvm.return
}

// The definition may be longer than the declaration says.
llvm.func @keep_in_declared_array(%i: i64, %x: i32, %y: i32) {
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %element = llvm.getelementptr inbounds %table[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %x, %element {expect.live} : i32, !llvm.ptr
  llvm.store %y, %table : i32, !llvm.ptr
  llvm.return
}

}
