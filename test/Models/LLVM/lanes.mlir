// RUN: %check-dse %s

// Masked, compressed, predicated, strided and scattered accesses.

!v = vector<4xi32>
!m = vector<4xi1>

llvm.func @remove_under_same_mask(%p: !llvm.ptr, %v: !v, %w: !v, %m: !m) {
  llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32, expect.dead} : !v, !m into !llvm.ptr
  llvm.intr.masked.store %w, %p, %m {alignment = 4 : i32} : !v, !m into !llvm.ptr
  llvm.return
}

llvm.func @keep_under_other_mask(%p: !llvm.ptr, %v: !v, %m: !m, %n: !m, %x: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32, expect.live} : !v, !m into !llvm.ptr
  llvm.intr.masked.store %v, %p, %n {alignment = 4 : i32} : !v, !m into !llvm.ptr
  llvm.return
}

llvm.func @remove_under_full_mask(%p: !llvm.ptr, %v: !v, %x: i32) {
  %m = llvm.mlir.constant(dense<true> : !m) : !m
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32} : !v, !m into !llvm.ptr
  llvm.return
}

llvm.func @keep_under_compress(%p: !llvm.ptr, %v: !v, %w: !v, %m: !m) {
  llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32, expect.live} : !v, !m into !llvm.ptr
  "llvm.intr.masked.compressstore"(%w, %p, %m) : (!v, !llvm.ptr, !m) -> ()
  llvm.return
}

llvm.func @remove_compress_under_compress(%p: !llvm.ptr, %v: !v, %w: !v, %m: !m) {
  "llvm.intr.masked.compressstore"(%v, %p, %m) {expect.dead} : (!v, !llvm.ptr, !m) -> ()
  "llvm.intr.masked.compressstore"(%w, %p, %m) : (!v, !llvm.ptr, !m) -> ()
  llvm.return
}

llvm.func @remove_under_same_length(%p: !llvm.ptr, %v: !v, %w: !v, %m: !m, %n: i32) {
  "llvm.intr.vp.store"(%v, %p, %m, %n) {expect.dead} : (!v, !llvm.ptr, !m, i32) -> ()
  "llvm.intr.vp.store"(%w, %p, %m, %n) : (!v, !llvm.ptr, !m, i32) -> ()
  llvm.return
}

llvm.func @keep_under_other_length(%p: !llvm.ptr, %v: !v, %w: !v, %m: !m, %n: i32, %k: i32) {
  "llvm.intr.vp.store"(%v, %p, %m, %n) {expect.live} : (!v, !llvm.ptr, !m, i32) -> ()
  "llvm.intr.vp.store"(%w, %p, %m, %k) : (!v, !llvm.ptr, !m, i32) -> ()
  llvm.return
}

llvm.func @masked_load_reads_its_lanes(%m: !m, %x: i32) -> !v {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x !llvm.array<8 x i32> : (i32) -> !llvm.ptr
  %at12 = llvm.getelementptr inbounds %t[12] : (!llvm.ptr) -> !llvm.ptr, i8
  %at16 = llvm.getelementptr inbounds %t[16] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at12 {expect.live} : i32, !llvm.ptr
  llvm.store %x, %at16 {expect.dead} : i32, !llvm.ptr
  %read = llvm.intr.masked.load %t, %m {alignment = 4 : i32} : (!llvm.ptr, !m) -> !v
  llvm.return %read : !v
}

llvm.func @keep_read_by_backward_stride(%m: !m, %stride: i64, %n: i32, %x: i32) -> !v {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x !llvm.array<8 x i32> : (i32) -> !llvm.ptr
  %at16 = llvm.getelementptr inbounds %t[16] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %read = "llvm.intr.experimental.vp.strided.load"(%at16, %stride, %m, %n) : (!llvm.ptr, i64, !m, i32) -> !v
  llvm.return %read : !v
}

llvm.func @gather_reads_what_a_vector_points_to(%m: !m, %indices: !v, %x: i32) -> !v {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x !llvm.array<8 x i32> : (i32) -> !llvm.ptr
  %other = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %lanes = llvm.getelementptr %t[%indices] : (!llvm.ptr, !v) -> vector<4x!llvm.ptr>, i32
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.store %x, %other {expect.dead} : i32, !llvm.ptr
  %read = llvm.intr.masked.gather %lanes, %m {alignment = 4 : i32} : (vector<4x!llvm.ptr>, !m) -> !v
  llvm.return %read : !v
}

llvm.func @keep_write_back_after_scatter(%p: !llvm.ptr, %v: !v, %m: !m, %lanes: vector<4x!llvm.ptr>) {
  %old = llvm.load %p : !llvm.ptr -> i32
  llvm.intr.masked.scatter %v, %lanes, %m {alignment = 4 : i32, expect.live} : !v, !m into vector<4x!llvm.ptr>
  llvm.store %old, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}
