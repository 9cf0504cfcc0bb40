// RUN: %check-dse %s

// Ops that only computed the operands of an erased write go with it.

func.func private @opaque() -> i32

func.func private @get(%m: memref<i32>) -> i32 {
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}

func.func private @update(%m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  memref.store %zero, %m[] : memref<i32>
  return %zero : i32
}

func.func private @release(%m: memref<i32> {memfx.memref = #memfx.access<freed>}) -> i32 {
  %zero = arith.constant 0 : i32
  memref.dealloc %m : memref<i32>
  return %zero : i32
}

func.func @remove_chain_through_memory(%x: i32) {
  %t = memref.alloca() : memref<i32>
  %u = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.dead} : memref<i32>
  %v = memref.load %t[] {expect.dead} : memref<i32>
  %w = call @get(%t) {expect.dead} : (memref<i32>) -> i32
  %square = arith.muli %v, %v {expect.dead} : i32
  %sum = arith.addi %square, %w {expect.dead} : i32
  memref.store %sum, %u[] {expect.dead} : memref<i32>
  return
}

func.func @keep_operand_with_another_use(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %u = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  %v = memref.load %t[] {expect.live} : memref<i32>
  memref.store %v, %u[] {expect.dead} : memref<i32>
  return %v : i32
}

func.func @keep_operand_whose_other_result_is_used(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %low, %high = arith.mulsi_extended %x, %x {expect.live} : i32
  memref.store %low, %t[] {expect.dead} : memref<i32>
  return %high : i32
}

func.func @keep_operands_with_effects(%a: memref<i32>, %b: memref<i32>, %c: i1, %x: i32) {
  %t = memref.alloca() : memref<8xi32>
  %0 = call @opaque() {expect.live} : () -> i32
  affine.store %0, %t[0] {expect.dead} : memref<8xi32>
  %1 = call @update(%a) {expect.live} : (memref<i32>) -> i32
  affine.store %1, %t[1] {expect.dead} : memref<8xi32>
  %2 = call @release(%b) {expect.live} : (memref<i32>) -> i32
  affine.store %2, %t[2] {expect.dead} : memref<8xi32>
  %3 = arith.addi %x, %x {expect.live, memfx.keep} : i32
  affine.store %3, %t[3] {expect.dead} : memref<8xi32>
  // It has no effects, but may never end.
  %4 = scf.while () : () -> i32 {
    scf.condition(%c) %x : i32
  } do {
  ^bb0(%y: i32):
    scf.yield
  } attributes {expect.live}
  affine.store %4, %t[4] {expect.dead} : memref<8xi32>
  return
}

llvm.func @keep_volatile_load_and_assembly(%p: !llvm.ptr, %x: i32) {
  %v = llvm.load volatile %p {expect.live} : !llvm.ptr -> i32
  %w = llvm.inline_asm {expect.live} "xchg $0, ($1)", "=r,r,~{memory}" %p : (!llvm.ptr) -> i32
  llvm.store %v, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %w, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

func.func @keep_what_was_unused_before(%a: memref<i32>, %x: i32, %y: i32) {
  %unused = arith.addi %x, %y {expect.live} : i32
  memref.store %x, %a[] {expect.dead} : memref<i32>
  memref.store %y, %a[] : memref<i32>
  return
}

func.func private @opaque_void()

func.func @remove_once_capture_is_gone(%box: memref<memref<i32>>, %a: memref<i32>, %x: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %t, %box[] {expect.dead} : memref<memref<i32>>
  memref.store %a, %box[] : memref<memref<i32>>
  memref.store %x, %t[] {expect.dead} : memref<i32>
  call @opaque_void() : () -> ()
  return
}
