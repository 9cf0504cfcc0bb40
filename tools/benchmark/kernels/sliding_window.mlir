// A streaming convolution: each step shifts its state, appends a block and accumulates.
// INDEX: 16
!state = tensor<64x1024xf32>
!block = tensor<64x64xf32>

func.func @kernel(%start: !state {bufferization.writable = false}, %input: !state,
                  %steps: index) -> !state attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %end = scf.for %step = %c0 to %steps step %c1 iter_args(%state = %start) -> !state {
    %at = arith.muli %step, %c64 : index
    %new = tensor.extract_slice %input[0, %at] [64, 64] [1, 1] : !state to !block
    %oldest = tensor.extract_slice %state[0, 0] [64, 64] [1, 1] : !state to !block
    %e = tensor.empty() : !block
    %mixed = linalg.add ins(%new, %oldest : !block, !block) outs(%e : !block) -> !block
    %kept = tensor.extract_slice %state[0, 64] [64, 960] [1, 1] : !state to tensor<64x960xf32>
    %shifted = tensor.insert_slice %kept into %state[0, 0] [64, 960] [1, 1] : tensor<64x960xf32> into !state
    %next = tensor.insert_slice %mixed into %shifted[0, 960] [64, 64] [1, 1] : !block into !state
    scf.yield %next : !state
  }
  return %end : !state
}
