// RUN: %check-dse %s

// The bits of constants, seen through stores into zeroed memory.

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {

llvm.func @calloc(i64, i64) -> !llvm.ptr

llvm.func @zero_bits() -> !llvm.ptr {
  %n = llvm.mlir.constant(16 : i64) : i64
  %p = llvm.call @calloc(%n, %n) : (i64, i64) -> !llvm.ptr
  %zero = llvm.mlir.constant(0.0 : f32) : f32
  %minus_zero = llvm.mlir.constant(-0.0 : f32) : f32
  %null = llvm.mlir.zero : !llvm.ptr
  %zeros = llvm.mlir.constant(dense<0> : vector<2xi32>) : vector<2xi32>
  %mixed = llvm.mlir.constant(dense<[0, 1]> : vector<2xi32>) : vector<2xi32>
  %index = llvm.mlir.constant(0 : index) : i32
  %at8 = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %at16 = llvm.getelementptr inbounds %p[16] : (!llvm.ptr) -> !llvm.ptr, i8
  %at24 = llvm.getelementptr inbounds %p[24] : (!llvm.ptr) -> !llvm.ptr, i8
  %at32 = llvm.getelementptr inbounds %p[32] : (!llvm.ptr) -> !llvm.ptr, i8
  %at40 = llvm.getelementptr inbounds %p[40] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %zero, %p {expect.dead} : f32, !llvm.ptr
  llvm.store %minus_zero, %at8 {expect.live} : f32, !llvm.ptr
  llvm.store %null, %at16 {expect.dead} : !llvm.ptr, !llvm.ptr
  llvm.store %zeros, %at24 {expect.dead} : vector<2xi32>, !llvm.ptr
  llvm.store %mixed, %at32 {expect.live} : vector<2xi32>, !llvm.ptr
  llvm.store %index, %at40 {expect.dead} : i32, !llvm.ptr
  llvm.return %p : !llvm.ptr
}

llvm.func @value_implied_by_branch(%p: !llvm.ptr, %x: i32) {
  %old = llvm.load %p : !llvm.ptr -> i32
  %differs = llvm.icmp "ne" %old, %x : i32
  llvm.cond_br %differs, ^other, ^same
^other:
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.return
^same:
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.return
}

}
