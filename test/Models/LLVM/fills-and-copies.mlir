// RUN: %check-dse %s

// memset, memcpy, memmove and their inline forms.

llvm.func @fill_covers_its_length(%p: !llvm.ptr, %byte: i8, %x: i32) {
  %n = llvm.mlir.constant(8 : i64) : i64
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %at8 = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at4 {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %at8 {expect.live} : i32, !llvm.ptr
  "llvm.intr.memset"(%p, %byte, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @remove_fill_of_same_length(%p: !llvm.ptr, %a: i8, %b: i8, %n: i64) {
  "llvm.intr.memset"(%p, %a, %n) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memset"(%p, %b, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_fill_of_other_length(%p: !llvm.ptr, %a: i8, %b: i8, %n: i64, %m: i64) {
  "llvm.intr.memset"(%p, %a, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memset"(%p, %b, %m) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_under_fill_that_may_be_empty(%p: !llvm.ptr, %byte: i8, %n: i64, %x: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  "llvm.intr.memset"(%p, %byte, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_volatile_wipe() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i64) : i64
  %zero = llvm.mlir.constant(0 : i8) : i8
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%t, %zero, %n) <{isVolatile = true}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @copy_reads_its_length(%p: !llvm.ptr, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(8 : i64) : i64
  %t = llvm.alloca %one x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  %at4 = llvm.getelementptr inbounds %t[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %at8 = llvm.getelementptr inbounds %t[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at4 {expect.live} : i32, !llvm.ptr
  llvm.store %x, %at8 {expect.dead} : i32, !llvm.ptr
  "llvm.intr.memcpy"(%p, %t, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func @keep_target_that_move_reads(%p: !llvm.ptr, %x: i32) {
  %n = llvm.mlir.constant(8 : i64) : i64
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at4 {expect.live} : i32, !llvm.ptr
  "llvm.intr.memmove"(%p, %at4, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// A length is unsigned: this is 200 bytes.
llvm.func @keep_read_by_narrow_constant_length(%p: !llvm.ptr, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(-56 : i8) : i8
  %t = llvm.alloca %one x !llvm.array<256 x i8> : (i32) -> !llvm.ptr
  %far = llvm.getelementptr inbounds %t[160] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %far {expect.live} : i32, !llvm.ptr
  "llvm.intr.memcpy"(%p, %t, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i8) -> ()
  llvm.return
}

llvm.func @keep_read_by_narrow_length(%p: !llvm.ptr, %n: i8, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x !llvm.array<256 x i8> : (i32) -> !llvm.ptr
  %far = llvm.getelementptr inbounds %t[160] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %far {expect.live} : i32, !llvm.ptr
  "llvm.intr.memcpy"(%p, %t, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i8) -> ()
  llvm.return
}

llvm.func @inline_forms(%p: !llvm.ptr, %byte: i8, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  "llvm.intr.memset.inline"(%p, %byte) <{isVolatile = false, len = 4 : i64}> {expect.dead} : (!llvm.ptr, i8) -> ()
  "llvm.intr.memcpy.inline"(%p, %t) <{isVolatile = false, len = 4 : i64}> {expect.live} : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
