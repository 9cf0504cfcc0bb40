// RUN: %check-dse %s

// Sizes and offsets on a big-endian target with 32-bit pointers.

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<4xi64>, i8 = dense<8> : vector<2xi64>, i16 = dense<16> : vector<2xi64>, i32 = dense<32> : vector<2xi64>, i64 = dense<[32, 64]> : vector<2xi64>, "dlti.endianness" = "big">} {
llvm.func @bzero(!llvm.ptr, i32)

llvm.func @pointer_takes_four_bytes(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) {
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %at4 {expect.live} : i32, !llvm.ptr
  llvm.store %q, %p : !llvm.ptr, !llvm.ptr
  llvm.return
}

llvm.func @remove_field_without_padding(%p: !llvm.ptr, %x: i32, %y: i32) {
  %field = llvm.getelementptr inbounds %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %at4 : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_read_through_wrapped_offset(%p: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  %n = llvm.mlir.constant(1073741824 : i32) : i32
  %same = llvm.getelementptr %p[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %read = llvm.load %same : !llvm.ptr -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @remove_under_library_call(%p: !llvm.ptr, %x: i32) {
  %n = llvm.mlir.constant(4 : i32) : i32
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @bzero(%p, %n) : (!llvm.ptr, i32) -> ()
  llvm.return
}

}
