// RUN: %check-dse %s

// A copy reads only the bytes whose target is live.

!four = memref<4xi32>

func.func @remove_source_of_dead_part(%x: i32) -> i32 {
  %t = memref.alloca() : !four
  %u = memref.alloca() : !four
  affine.store %x, %t[0] {expect.dead} : !four
  affine.store %x, %t[2] {expect.live} : !four
  memref.copy %t, %u {expect.live} : !four to !four
  %v = affine.load %u[2] : !four
  return %v : i32
}

func.func @remove_chain_of_copies(%x: i32) {
  %t = memref.alloca() : !four
  %u = memref.alloca() : !four
  %w = memref.alloca() : !four
  linalg.fill {expect.dead} ins(%x : i32) outs(%t : !four)
  memref.copy %t, %u {expect.dead} : !four to !four
  memref.copy %u, %w {expect.dead} : !four to !four
  return
}

func.func @remove_cycle_of_copies(%n: index, %x: i32) {
  %t = memref.alloca() : !four
  %u = memref.alloca() : !four
  linalg.fill {expect.dead} ins(%x : i32) outs(%t : !four)
  affine.for %i = 0 to %n {
    memref.copy %t, %u {expect.dead} : !four to !four
    memref.copy %u, %t {expect.dead} : !four to !four
  }
  return
}

func.func @keep_source_of_strided_copy(%x: i32) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  %u = memref.alloca() : !four
  affine.store %x, %t[6] {expect.live} : memref<8xi32>
  %even = memref.subview %t[0][4][2] : memref<8xi32> to memref<4xi32, strided<[2]>>
  memref.copy %even, %u : memref<4xi32, strided<[2]>> to !four
  %v = affine.load %u[3] : !four
  return %v : i32
}

func.func @keep_source_of_copy_into_strides(%x: i32) -> i32 {
  %t = memref.alloca() : !four
  %u = memref.alloca() : memref<8xi32>
  affine.store %x, %t[1] {expect.live} : !four
  %even = memref.subview %u[0][4][2] : memref<8xi32> to memref<4xi32, strided<[2]>>
  memref.copy %t, %even : !four to memref<4xi32, strided<[2]>>
  %v = affine.load %u[2] : memref<8xi32>
  return %v : i32
}

func.func @keep_source_of_broadcast(%x: i32) -> i32 {
  %t = memref.alloca() : !four
  %u = memref.alloca() : !four
  affine.store %x, %t[0] {expect.live} : !four
  %same = memref.reinterpret_cast %t to offset: [0], sizes: [4], strides: [0] : !four to memref<4xi32, strided<[0]>>
  memref.copy %same, %u : memref<4xi32, strided<[0]>> to !four
  %v = affine.load %u[3] : !four
  return %v : i32
}

// Both sides are the same sixteen bytes, but in another order.
func.func @keep_source_of_transposing_copy(%x: i32) -> i32 {
  %t = memref.alloca() : memref<2x2xi32>
  %u = memref.alloca() : memref<2x2xi32>
  affine.store %x, %t[0, 1] {expect.live} : memref<2x2xi32>
  %turned = memref.transpose %t (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  memref.copy %turned, %u : memref<2x2xi32, strided<[1, 2]>> to memref<2x2xi32>
  %v = affine.load %u[1, 0] : memref<2x2xi32>
  return %v : i32
}

llvm.func @keep_source_of_overlapping_move(%x: i32) -> i32 {
  %four = llvm.mlir.constant(4 : i64) : i64
  %eight = llvm.mlir.constant(8 : i64) : i64
  %t = llvm.alloca %four x i32 : (i64) -> !llvm.ptr
  %second = llvm.getelementptr %t[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %third = llvm.getelementptr %t[2] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %second {expect.live} : i32, !llvm.ptr
  "llvm.intr.memmove"(%second, %t, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %v = llvm.load %third : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @keep_source_at_variable_offset(%i: i64, %x: i32) -> i32 {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %t = llvm.alloca %eight x i32 : (i64) -> !llvm.ptr
  %u = llvm.alloca %eight x i8 : (i64) -> !llvm.ptr
  %far = llvm.getelementptr %t[5] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %far {expect.live} : i32, !llvm.ptr
  %from = llvm.getelementptr %t[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  "llvm.intr.memcpy"(%u, %from, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %v = llvm.load %u : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @keep_source_of_pinned_copy(%x: i32) {
  %four = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %four x i8 : (i64) -> !llvm.ptr
  %u = llvm.alloca %four x i8 : (i64) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  "llvm.intr.memcpy"(%u, %t, %four) <{isVolatile = false}> {expect.live, memfx.keep} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// It computes with what it reads, so any input may reach any output.
func.func private @mix(!four {memfx.memref = #memfx.access<reads(view)>},
                       !four {memfx.memref = #memfx.access<writes(view)>})
    attributes {memfx.effects = #memfx.effects<>}

func.func @keep_input_of_op_that_is_no_copy(%x: i32) -> i32 {
  %t = memref.alloca() : !four
  %u = memref.alloca() : !four
  affine.store %x, %t[0] {expect.live} : !four
  call @mix(%t, %u) : (!four, !four) -> ()
  %v = affine.load %u[2] : !four
  return %v : i32
}
