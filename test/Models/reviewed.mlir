// RUN: %check-dse %s

// Upstream ops that are taken at their word.

// The read names no operand.
func.func @keep_local_for_unnamed_read(%x: bf16) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<1xbf16>
  memref.store %x, %t[%c0] {expect.live} : memref<1xbf16>
  %v = x86vector.avx.bcst_to_f32.packed %t : memref<1xbf16> -> vector<8xf32>
  return %v : vector<8xf32>
}

func.func @keep_argument_for_unnamed_read(%a: memref<1xbf16> {llvm.noalias}, %x: bf16, %y: bf16) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] {expect.live} : memref<1xbf16>
  %v = x86vector.avx.bcst_to_f32.packed %a : memref<1xbf16> -> vector<8xf32>
  memref.store %y, %a[%c0] : memref<1xbf16>
  return %v : vector<8xf32>
}

func.func @keep_input_of_softmax(%out: memref<4xf32>, %x: f32) {
  %t = memref.alloca() : memref<4xf32>
  linalg.fill {expect.live} ins(%x : f32) outs(%t : memref<4xf32>)
  linalg.softmax dimension(0) ins(%t : memref<4xf32>) outs(%out : memref<4xf32>)
  return
}

// The op is pure whatever its region does.
func.func @keep_read_in_padding(%t: tensor<4xf32>, %a: memref<f32>, %x: f32, %y: f32) -> tensor<6xf32> {
  memref.store %x, %a[] {expect.live} : memref<f32>
  %padded = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    %v = memref.load %a[] : memref<f32>
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  memref.store %y, %a[] : memref<f32>
  return %padded : tensor<6xf32>
}

func.func @remove_past_computation(%a: memref<f32>, %x: f32) {
  memref.store %x, %a[] {expect.dead} : memref<f32>
  %root = math.sqrt %x : f32
  %z = complex.create %root, %x : complex<f32>
  %norm = complex.abs %z : complex<f32>
  %t = tensor.from_elements %norm : tensor<f32>
  memref.store %norm, %a[] {expect.live} : memref<f32>
  return
}
