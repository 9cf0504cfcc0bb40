// RUN: %check-dse %s

// The layout string says that a pointer takes four bytes, not the default eight.

module attributes {llvm.data_layout = "e-p:32:32"} {

llvm.func @keep_beyond_pointer(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) {
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at4 {expect.live} : i32, !llvm.ptr
  llvm.store %q, %p : !llvm.ptr, !llvm.ptr
  llvm.return
}

}
