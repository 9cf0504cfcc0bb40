// RUN: %check-dse %s

// Ops without a model, whose upstream effects name an operand.

!matrix = memref<16x16xf16>
!tile = !gpu.mma_matrix<16x16xf16, "COp">

func.func private @attach(!emitc.lvalue<i32>, memref<i32>)

func.func @keep_for_read_of_operand(%x: f16) -> !tile {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : !matrix
  memref.store %x, %t[%c0, %c0] {expect.live} : !matrix
  %tile = gpu.subgroup_mma_load_matrix %t[%c0, %c0] {leadDimension = 16 : index} : !matrix -> !tile
  return %tile : !tile
}

func.func @remove_beside_read_of_operand(%a: !matrix, %x: f16) -> !tile {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : !matrix
  memref.store %x, %t[%c0, %c0] {expect.dead} : !matrix
  %tile = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 16 : index} : !matrix -> !tile
  return %tile : !tile
}

func.func @keep_write_back_after_write_of_operand(%a: memref<16x16xi32>, %tile: !amx.tile<16x16xi32>) {
  %c0 = arith.constant 0 : index
  %old = memref.load %a[%c0, %c0] : memref<16x16xi32>
  amx.tile_store %a[%c0, %c0], %tile : memref<16x16xi32>, !amx.tile<16x16xi32>
  memref.store %old, %a[%c0, %c0] {expect.live} : memref<16x16xi32>
  return
}

// The tensor may become the buffer again, so the op does more than read it.
func.func @keep_once_operand_is_captured(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %tensor = bufferization.to_tensor %t : memref<i32> to tensor<i32>
  %same = bufferization.to_buffer %tensor : tensor<i32> to memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  %v = memref.load %same[] : memref<i32>
  return %v : i32
}

// Only a memref is known to lead to no memory but its own.
func.func @keep_for_read_through_handle(%handle: !emitc.lvalue<i32>, %x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  call @attach(%handle, %t) : (!emitc.lvalue<i32>, memref<i32>) -> ()
  memref.store %x, %t[] {expect.live} : memref<i32>
  %v = emitc.load %handle : !emitc.lvalue<i32>
  return %v : i32
}
