// RUN: %check-dse %s

// Fills, copies and structured ops, and effects that claim more than the op does.

func.func @remove_fill_before_copy(%src: memref<8xi32>, %x: i32) -> memref<8xi32> {
  %t = memref.alloc() : memref<8xi32>
  // The copy writes every element, and its source cannot be the new buffer.
  linalg.fill {expect.dead} ins(%x : i32) outs(%t : memref<8xi32>)
  memref.copy %src, %t : memref<8xi32> to memref<8xi32>
  return %t : memref<8xi32>
}

func.func @keep_fill_before_accumulation(%a: memref<4x4xi32>, %x: i32) -> memref<4x4xi32> {
  %t = memref.alloc() : memref<4x4xi32>
  // A matmul adds to its output.
  linalg.fill {expect.live} ins(%x : i32) outs(%t : memref<4x4xi32>)
  linalg.matmul ins(%a, %a : memref<4x4xi32>, memref<4x4xi32>) outs(%t : memref<4x4xi32>)
  return %t : memref<4x4xi32>
}

func.func @keep_fill_before_diagonal(%m: memref<4x4xi32>, %x: i32, %y: i32) {
  // The generic op declares a full write with no read, and writes only the diagonal.
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<4x4xi32>)
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      outs(%m : memref<4x4xi32>) {
  ^bb0(%old: i32):
    linalg.yield %y : i32
  }
  return
}

func.func @keep_iteration_space_may_be_empty(%a: memref<8xi32>, %n: index, %x: i32) -> i32 {
  %last = memref.alloca() : memref<i32>
  %part = memref.subview %a[0][%n][1] : memref<8xi32> to memref<?xi32, strided<[1]>>
  // A full write is declared, but with an empty input the body never runs.
  memref.store %x, %last[] {expect.live} : memref<i32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%part : memref<?xi32, strided<[1]>>) outs(%last : memref<i32>) {
  ^bb0(%in: i32, %old: i32):
    linalg.yield %in : i32
  }
  %r = memref.load %last[] : memref<i32>
  return %r : i32
}

func.func @keep_read_inside_payload(%out: memref<8xi32>, %x: i32) {
  %t = memref.alloca() : memref<i32>
  // The op's own effect list omits the load in its body.
  memref.store %x, %t[] {expect.live} : memref<i32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%out : memref<8xi32>) {
  ^bb0(%old: i32):
    %v = memref.load %t[] : memref<i32>
    linalg.yield %v : i32
  }
  return
}

func.func @keep_before_prefetch(%a: memref<8xi32>, %i: index, %x: i32) {
  // memref.prefetch declares a Write at the same operand and writes nothing.
  memref.store %x, %a[%i] {expect.live} : memref<8xi32>
  memref.prefetch %a[%i], write, locality<3>, data : memref<8xi32>
  return
}

func.func @remove_copy_back(%a: memref<8xi32>) -> i32 {
  %t = memref.alloca() : memref<8xi32>
  memref.copy %a, %t : memref<8xi32> to memref<8xi32>
  %r = affine.load %t[3] : memref<8xi32>
  // Neither side changed since the first copy.
  memref.copy %t, %a {expect.dead} : memref<8xi32> to memref<8xi32>
  return %r : i32
}

func.func @keep_copy_back_restores(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  %t = memref.alloca() : memref<8xi32>
  memref.copy %a, %t : memref<8xi32> to memref<8xi32>
  affine.store %x, %b[3] : memref<8xi32>
  // The store between may have changed the original.
  memref.copy %t, %a {expect.live} : memref<8xi32> to memref<8xi32>
  return
}

func.func @remove_chain_of_copies(%a: memref<8xi32>) {
  %t = memref.alloc() : memref<8xi32>
  %u = memref.alloc() : memref<8xi32>
  // Its only reader is the dead copy below.
  memref.copy %a, %t {expect.dead} : memref<8xi32> to memref<8xi32>
  // The target is freed unread.
  memref.copy %t, %u {expect.dead} : memref<8xi32> to memref<8xi32>
  memref.dealloc %t : memref<8xi32>
  memref.dealloc %u : memref<8xi32>
  return
}
