// Upstream's interface says that toy.sum reads its buffer and nothing else.

func.func @remove_store_to_other_memory(%out: memref<f32>, %x: f32) {
  %local = memref.alloca() : memref<4xf32>
  memref.store %x, %out[] {expect.dead} : memref<f32>
  %sum = toy.sum %local : memref<4xf32>
  memref.store %sum, %out[] {expect.live} : memref<f32>
  return
}

func.func @keep_store_that_is_summed(%a: memref<4xf32>, %i: index, %x: f32) {
  memref.store %x, %a[%i] {expect.live} : memref<4xf32>
  %sum = toy.sum %a : memref<4xf32>
  memref.store %sum, %a[%i] {expect.live} : memref<4xf32>
  return
}
