// The data layout of a module decides offsets and where they wrap.
// RUN: %check-dse %s

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<16> : vector<4xi64>>} {
llvm.func @keep_if_16_bit_offsets_meet(%p: !llvm.ptr, %x: i8, %v: i8) -> i8 {
  %q = llvm.getelementptr %p[65536] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %v, %p : i8, !llvm.ptr
  llvm.return %r : i8
}
}

module attributes {dlti.dl_spec = #dlti.dl_spec<
  i8 = dense<8> : vector<2xi64>, i32 = dense<32> : vector<2xi64>, i64 = dense<64> : vector<2xi64>>} {
llvm.func @remove_padded_field(%p: !llvm.ptr, %x: i64, %v: i64) {
  %field = llvm.getelementptr inbounds %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
  %bytes = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field {expect.dead} : i64, !llvm.ptr
  llvm.store %v, %bytes {expect.live} : i64, !llvm.ptr
  llvm.return
}
}
