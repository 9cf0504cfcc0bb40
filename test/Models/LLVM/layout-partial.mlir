// RUN: %check-dse %s

// DataLayout aligns every narrower integer like the only one with an entry.

module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>>} {

llvm.func @keep_at_other_stride(%p: !llvm.ptr, %x: i32, %y: i32) {
  %at4 = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %at1 = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at4 {expect.live} : i32, !llvm.ptr
  llvm.store %y, %at1 : i32, !llvm.ptr
  llvm.return
}

}
