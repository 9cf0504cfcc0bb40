// RUN: %check-dse %s

// A pointer into an LLVM address space has the layout of `!llvm.ptr`.

!p = !ptr.ptr<#llvm.address_space<0>>

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<4xi64>>} {

llvm.func @pointer_takes_four_bytes(%p: !p, %q: !p, %x: i32) {
  %four = llvm.mlir.constant(4 : i32) : i32
  %at4 = ptr.ptr_add inbounds %p, %four : !p, i32
  ptr.store %x, %p {expect.dead} : i32, !p
  ptr.store %x, %at4 {expect.live} : i32, !p
  ptr.store %q, %p : !p, !p
  llvm.return
}

llvm.func @keep_read_through_wrapped_offset(%p: !p, %x: i32, %y: i32) -> i32 {
  %all = llvm.mlir.constant(4294967296 : i64) : i64
  %same = ptr.ptr_add %p, %all : !p, i64
  ptr.store %x, %p {expect.live} : i32, !p
  %read = ptr.load %same : !p -> i32
  ptr.store %y, %p : i32, !p
  llvm.return %read : i32
}

}
