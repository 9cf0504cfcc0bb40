// RUN: %check-dse %s

// The bytes that a store of each type writes, without a data layout.

llvm.func @byte_ranges(%p: !llvm.ptr, %wide: i64, %x: i32) {
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %at6 = llvm.getelementptr inbounds %p[6] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at4 {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %at6 {expect.live} : i32, !llvm.ptr
  llvm.store %wide, %p : i64, !llvm.ptr
  llvm.return
}

llvm.func @three_lane_vector(%p: !llvm.ptr, %v: vector<3xi32>, %x: i32) {
  %at8 = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %at12 = llvm.getelementptr inbounds %p[12] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at8 {expect.dead} : i32, !llvm.ptr
  // DataLayout gives the vector 16 bytes; the store writes 12.
  llvm.store %x, %at12 {expect.live} : i32, !llvm.ptr
  llvm.store %v, %p : vector<3xi32>, !llvm.ptr
  llvm.return
}

llvm.func @bit_vector(%p: !llvm.ptr, %v: vector<8xi1>, %byte: i8) {
  %at1 = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %byte, %p {expect.dead} : i8, !llvm.ptr
  llvm.store %byte, %at1 {expect.live} : i8, !llvm.ptr
  llvm.store %v, %p : vector<8xi1>, !llvm.ptr
  llvm.return
}

llvm.func @keep_scalable_under_fixed(%p: !llvm.ptr, %v: vector<[4]xi32>, %w: vector<4xi32>) {
  llvm.store %v, %p {expect.live} : vector<[4]xi32>, !llvm.ptr
  llvm.store %w, %p : vector<4xi32>, !llvm.ptr
  llvm.return
}

llvm.func @remove_scalable_under_scalable(%p: !llvm.ptr, %v: vector<[4]xi32>, %w: vector<[4]xi32>) {
  llvm.store %v, %p {expect.dead} : vector<[4]xi32>, !llvm.ptr
  llvm.store %w, %p : vector<[4]xi32>, !llvm.ptr
  llvm.return
}

llvm.func @keep_scalable_under_shorter(%p: !llvm.ptr, %v: vector<[4]xi32>, %w: vector<[2]xi32>) {
  llvm.store %v, %p {expect.live} : vector<[4]xi32>, !llvm.ptr
  llvm.store %w, %p : vector<[2]xi32>, !llvm.ptr
  llvm.return
}

llvm.func @keep_read_by_scalable(%x: i32) -> vector<[4]xi32> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x !llvm.array<64 x i32> : (i32) -> !llvm.ptr
  %far = llvm.getelementptr inbounds %t[128] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %far {expect.live} : i32, !llvm.ptr
  %read = llvm.load %t : !llvm.ptr -> vector<[4]xi32>
  llvm.return %read : vector<[4]xi32>
}

llvm.func @remove_field_of_unpadded_struct(%p: !llvm.ptr, %x: i32, %y: i32) {
  %field = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, array<3 x i32>)>
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %at4 : i32, !llvm.ptr
  llvm.return
}

// The field is at 4 on some targets and at 8 on others.
llvm.func @keep_field_after_padding(%p: !llvm.ptr, %x: i32, %y: i32) {
  %field = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field {expect.live} : i32, !llvm.ptr
  llvm.store %y, %at4 : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_field_of_struct_that_contains_itself(%p: !llvm.ptr, %x: i32, %y: i32) {
  %next = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<"loop", (i32, struct<"loop">)>
  llvm.store %x, %next {expect.live} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_under_pointer_of_unknown_size(%p: !llvm.ptr, %local: !llvm.ptr<3>, %x: i32) {
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at4 {expect.live} : i32, !llvm.ptr
  llvm.store %local, %p : !llvm.ptr<3>, !llvm.ptr
  llvm.return
}
