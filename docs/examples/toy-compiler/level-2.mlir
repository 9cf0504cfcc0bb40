// The attributes of --toy-declare-effects say that toy.fill is certain to write
// all of its buffer, and does nothing else.

func.func @remove_overwritten_store(%a: memref<4xf32>, %x: f32, %y: f32) {
  %c1 = arith.constant 1 : index
  memref.store %x, %a[%c1] {expect.dead} : memref<4xf32>
  toy.fill %y, %a {expect.live} : memref<4xf32>
  return
}

func.func @remove_overwritten_fill(%a: memref<?xf32>, %x: f32, %y: f32) {
  toy.fill %x, %a {expect.dead} : memref<?xf32>
  toy.fill %y, %a {expect.live} : memref<?xf32>
  return
}

func.func @keep_store_beside_the_view(%a: memref<4xf32>, %x: f32, %y: f32) {
  %c3 = arith.constant 3 : index
  memref.store %x, %a[%c3] {expect.live} : memref<4xf32>
  %half = memref.subview %a[0] [2] [1]
      : memref<4xf32> to memref<2xf32, strided<[1]>>
  toy.fill %y, %half {expect.live} : memref<2xf32, strided<[1]>>
  return
}
