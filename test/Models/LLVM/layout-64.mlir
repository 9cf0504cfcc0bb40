// RUN: %check-dse %s

// Offsets under the data layout of x86-64.

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<4xi64>, i1 = dense<8> : vector<2xi64>, i8 = dense<8> : vector<2xi64>, i16 = dense<16> : vector<2xi64>, i32 = dense<32> : vector<2xi64>, i64 = dense<64> : vector<2xi64>, f80 = dense<128> : vector<2xi64>, "dlti.endianness" = "little">} {

llvm.func @remove_padded_field(%p: !llvm.ptr, %x: i32, %y: i32) {
  %field = llvm.getelementptr %p[1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
  %at24 = llvm.getelementptr inbounds %p[24] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %at24 : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_packed_field(%p: !llvm.ptr, %x: i32, %y: i32) {
  %field = llvm.getelementptr %p[1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<packed (i8, i64)>
  %at10 = llvm.getelementptr inbounds %p[10] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %at10 : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_element_with_tail_padding(%p: !llvm.ptr, %x: i32, %y: i32) {
  %element = llvm.getelementptr %p[0, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x f80>
  %at32 = llvm.getelementptr inbounds %p[32] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %element {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %at32 : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_tail_padding(%p: !llvm.ptr, %v: f80, %x: i32) {
  %at12 = llvm.getelementptr inbounds %p[12] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at12 {expect.live} : i32, !llvm.ptr
  llvm.store %v, %p : f80, !llvm.ptr
  llvm.return
}

// DataLayout puts the field at 8, and LLVM at 1.
llvm.func @keep_nested_bit_vector(%p: !llvm.ptr, %x: i32, %y: i32) {
  %field = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, vector<8xi1>)>
  %at8 = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field {expect.live} : i32, !llvm.ptr
  llvm.store %y, %at8 : i32, !llvm.ptr
  llvm.return
}

// The specification does not say whether the field is at 8 or at 16.
llvm.func @keep_padded_vector(%p: !llvm.ptr, %x: i32, %y: i32) {
  %field = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, vector<4xi32>)>
  %at16 = llvm.getelementptr inbounds %p[16] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field {expect.live} : i32, !llvm.ptr
  llvm.store %y, %at16 : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_under_pointer(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) {
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at4 {expect.dead} : i32, !llvm.ptr
  llvm.store %q, %p : !llvm.ptr, !llvm.ptr
  llvm.return
}

}
