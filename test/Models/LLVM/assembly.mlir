// RUN: %check-dse %s

// Inline assembly and intrinsics that are called by name.

llvm.func @remove_across_register_assembly(%p: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  %read = llvm.inline_asm "bswap $0", "=r,0" %x : (i32) -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_read_by_memory_operand(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %read = llvm.inline_asm operand_attrs = [{elementtype = i32}] "movl $1, $0", "=r,*m" %t : (!llvm.ptr) -> i32
  llvm.return %read : i32
}

llvm.func @keep_read_through_register(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %read = llvm.inline_asm "movl ($1), $0", "=r,r" %t : (!llvm.ptr) -> i32
  llvm.return %read : i32
}

llvm.func @keep_across_memory_clobber(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.inline_asm "", "~{memory}" : () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_across_side_effects(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.inline_asm has_side_effects "bar.sync 0;", "" : () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_across_arithmetic_intrinsic(%p: !llvm.ptr, %v: vector<8xi16>, %x: i32, %y: i32) -> vector<4xi32> {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  %read = llvm.call_intrinsic "llvm.x86.sse2.pmadd.wd"(%v, %v) : (vector<8xi16>, vector<8xi16>) -> vector<4xi32>
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %read : vector<4xi32>
}

llvm.func @keep_across_other_intrinsics(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call_intrinsic "llvm.x86.sse2.mfence"() : () -> ()
  llvm.store %y, %p {expect.live} : i32, !llvm.ptr
  llvm.call_intrinsic "llvm.no.such.thing"() : () -> ()
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}
