// RUN: %check-dse %s

func.func @keep_before_to_tensor(%x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xi32>
  memref.store %x, %a[%c0] {expect.live} : memref<4xi32>
  %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  return %t : tensor<4xi32>
}

func.func @keep_in_result_of_to_buffer(%t: tensor<4xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %a = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  memref.store %x, %a[%c0] {expect.dead} : memref<4xi32>
  memref.store %y, %a[%c0] {expect.live} : memref<4xi32>
  return
}

// The clone may be its source.
func.func @keep_in_clone_and_source(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xi32>
  memref.store %x, %a[%c0] {expect.live} : memref<4xi32>
  %b = bufferization.clone %a : memref<4xi32> to memref<4xi32>
  memref.store %y, %b[%c1] {expect.live} : memref<4xi32>
  %r = memref.load %a[%c1] : memref<4xi32>
  return %r : i32
}

func.func @keep_before_conditional_dealloc(%a: memref<4xi32>, %owned: i1, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] {expect.live} : memref<4xi32>
  bufferization.dealloc (%a : memref<4xi32>) if (%owned) {expect.live}
  return
}

func.func @remove_in_private_buffer_with_dealloc(%owned: i1, %x: i32) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xi32>
  memref.store %x, %a[%c0] {expect.dead} : memref<4xi32>
  bufferization.dealloc (%a : memref<4xi32>) if (%owned)
  return
}

func.func @remove_before_materialize(%t: tensor<4xi32>, %x: i32) -> memref<4xi32> {
  %a = memref.alloc() : memref<4xi32>
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] {expect.dead} : memref<4xi32>
  bufferization.materialize_in_destination %t in writable %a {expect.live} : (tensor<4xi32>, memref<4xi32>) -> ()
  return %a : memref<4xi32>
}
