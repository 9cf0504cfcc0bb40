// RUN: %check-dse %s

#id = affine_map<(i) -> (i)>
#row = affine_map<(i, j) -> (i)>
#both = affine_map<(i, j) -> (i, j)>

func.func private @observe(i32)

func.func @remove_fill_before_named_op(%a: memref<?xi32>, %n: index, %x: i32) -> memref<?xi32> {
  %t = memref.alloc(%n) : memref<?xi32>
  linalg.fill {expect.dead} ins(%x : i32) outs(%t : memref<?xi32>)
  linalg.add {expect.live} ins(%a, %a : memref<?xi32>, memref<?xi32>) outs(%t : memref<?xi32>)
  return %t : memref<?xi32>
}

func.func @remove_unread_matmul(%a: memref<4x4xi32>, %x: i32) {
  %t = memref.alloc() : memref<4x4xi32>
  linalg.fill {expect.dead} ins(%x : i32) outs(%t : memref<4x4xi32>)
  linalg.matmul {expect.dead} ins(%a, %a : memref<4x4xi32>, memref<4x4xi32>) outs(%t : memref<4x4xi32>)
  memref.dealloc %t : memref<4x4xi32>
  return
}

func.func @remove_only_before_nonempty_reduction(%full: memref<4x2xi32>, %some: memref<4x?xi32>, %x: i32) -> (memref<4xi32>, memref<4xi32>) {
  %a = memref.alloc() : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  linalg.fill {expect.dead} ins(%x : i32) outs(%a : memref<4xi32>)
  linalg.fill {expect.live} ins(%x : i32) outs(%b : memref<4xi32>)
  linalg.generic {indexing_maps = [#both, #row], iterator_types = ["parallel", "reduction"]}
      ins(%full : memref<4x2xi32>) outs(%a : memref<4xi32>) {
^bb0(%in: i32, %old: i32):
    linalg.yield %in : i32
  }
  linalg.generic {indexing_maps = [#both, #row], iterator_types = ["parallel", "reduction"]}
      ins(%some : memref<4x?xi32>) outs(%b : memref<4xi32>) {
^bb0(%in: i32, %old: i32):
    linalg.yield %in : i32
  }
  return %a, %b : memref<4xi32>, memref<4xi32>
}

func.func @keep_fill_before_strided_output(%in: memref<4xi32>, %x: i32) -> memref<8xi32> {
  %t = memref.alloc() : memref<8xi32>
  linalg.fill {expect.live} ins(%x : i32) outs(%t : memref<8xi32>)
  linalg.generic {indexing_maps = [#id, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]}
      ins(%in : memref<4xi32>) outs(%t : memref<8xi32>) {
^bb0(%v: i32, %old: i32):
    linalg.yield %v : i32
  }
  return %t : memref<8xi32>
}

func.func @remove_in_input_used_for_shape(%out: memref<4xi32>, %x: i32) {
  %t = memref.alloca() : memref<4xi32>
  linalg.fill {expect.dead} ins(%x : i32) outs(%t : memref<4xi32>)
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%t : memref<4xi32>) outs(%out : memref<4xi32>) attrs = {expect.live} {
^bb0(%v: i32, %old: i32):
    linalg.yield %x : i32
  }
  return
}

func.func @keep_payload_with_call(%x: i32) {
  %t = memref.alloca() : memref<4xi32>
  linalg.fill {expect.live} ins(%x : i32) outs(%t : memref<4xi32>)
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%t : memref<4xi32>) attrs = {expect.live} {
^bb0(%old: i32):
    func.call @observe(%old) : (i32) -> ()
    linalg.yield %x : i32
  }
  return
}

func.func @keep_payload_with_store(%out: memref<i32>, %x: i32) {
  %t = memref.alloca() : memref<4xi32>
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%t : memref<4xi32>) attrs = {expect.live} {
^bb0(%old: i32):
    memref.store %x, %out[] {expect.live} : memref<i32>
    linalg.yield %x : i32
  }
  return
}

func.func @keep_buffer_yielded_by_payload(%out: memref<4xmemref<i32>>, %x: i32) {
  %t = memref.alloc() : memref<i32>
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
      outs(%out : memref<4xmemref<i32>>) {
^bb0(%old: memref<i32>):
    linalg.yield %t : memref<i32>
  }
  memref.store %x, %t[] {expect.live} : memref<i32>
  return
}

func.func @remove_copy_back(%a: memref<4xi32>) -> memref<4xi32> {
  %t = memref.alloc() : memref<4xi32>
  linalg.copy {expect.live} ins(%a : memref<4xi32>) outs(%t : memref<4xi32>)
  linalg.copy {expect.dead} ins(%t : memref<4xi32>) outs(%a : memref<4xi32>)
  return %t : memref<4xi32>
}

func.func @keep_copy_back_after_conversion(%a: memref<4xi32>) {
  %t = memref.alloca() : memref<4xf32>
  linalg.copy {expect.live} ins(%a : memref<4xi32>) outs(%t : memref<4xf32>)
  linalg.copy {expect.live} ins(%t : memref<4xf32>) outs(%a : memref<4xi32>)
  return
}

func.func @keep_copy_back_after_transpose(%a: memref<4x4xi32>) {
  %t = memref.alloca() : memref<4x4xi32>
  linalg.transpose ins(%a : memref<4x4xi32>) outs(%t : memref<4x4xi32>) permutation = [1, 0] {expect.live}
  linalg.copy {expect.live} ins(%t : memref<4x4xi32>) outs(%a : memref<4x4xi32>)
  return
}

// The tensor may become the buffer of %a, but not that of a local.
func.func @past_tensor_op(%a: memref<i32>, %t: tensor<4xi32>, %x: i32, %y: i32) -> tensor<4xi32> {
  %local = memref.alloca() : memref<i32>
  memref.store %x, %local[] {expect.dead} : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  %r = linalg.fill {expect.live} ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  memref.store %y, %a[] : memref<i32>
  return %r : tensor<4xi32>
}

func.func @remove_only_before_ops_that_ignore_output(%a: memref<4xi32>, %x: i32) -> (memref<4x4xi32>, memref<4xi32>, memref<i32>) {
  %spread = memref.alloc() : memref<4x4xi32>
  %mapped = memref.alloc() : memref<4xi32>
  %sum = memref.alloc() : memref<i32>
  linalg.fill {expect.dead} ins(%x : i32) outs(%spread : memref<4x4xi32>)
  linalg.fill {expect.dead} ins(%x : i32) outs(%mapped : memref<4xi32>)
  linalg.fill {expect.live} ins(%x : i32) outs(%sum : memref<i32>)
  linalg.broadcast ins(%a : memref<4xi32>) outs(%spread : memref<4x4xi32>) dimensions = [0]
  linalg.map { arith.addi } ins(%a, %a : memref<4xi32>, memref<4xi32>) outs(%mapped : memref<4xi32>)
  linalg.reduce { arith.addi } ins(%a : memref<4xi32>) outs(%sum : memref<i32>) dimensions = [0]
  return %spread, %mapped, %sum : memref<4x4xi32>, memref<4xi32>, memref<i32>
}
