// One head of attention with a residual connection, on tensors.
#id = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
!tokens = tensor<256x64xf32>
!weights = tensor<64x64xf32>
!scores = tensor<256x256xf32>

func.func private @project(%x: !tokens, %w: !weights) -> !tokens {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !tokens
  %init = linalg.fill ins(%zero : f32) outs(%empty : !tokens) -> !tokens
  %y = linalg.matmul ins(%x, %w : !tokens, !weights) outs(%init : !tokens) -> !tokens
  return %y : !tokens
}

func.func @kernel(%x: !tokens {bufferization.writable = false}, %wq: !weights, %wk: !weights,
                  %wv: !weights, %wo: !weights) -> !tokens attributes {no_inline} {
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.01 : f32
  %q = call @project(%x, %wq) : (!tokens, !weights) -> !tokens
  %k = call @project(%x, %wk) : (!tokens, !weights) -> !tokens
  %e0 = tensor.empty() : tensor<64x256xf32>
  %kt = linalg.transpose ins(%k : !tokens) outs(%e0 : tensor<64x256xf32>) permutation = [1, 0]
  %e1 = tensor.empty() : !scores
  %z1 = linalg.fill ins(%zero : f32) outs(%e1 : !scores) -> !scores
  %s = linalg.matmul ins(%q, %kt : !tokens, tensor<64x256xf32>) outs(%z1 : !scores) -> !scores
  %e2 = tensor.empty() : !scores
  %p = linalg.map ins(%s : !scores) outs(%e2 : !scores) (%a: f32, %unused: f32) {
    %scaled = arith.mulf %a, %scale : f32
    %exp = math.exp %scaled : f32
    linalg.yield %exp : f32
  }
  %e3 = tensor.empty() : tensor<256xf32>
  %z3 = linalg.fill ins(%zero : f32) outs(%e3 : tensor<256xf32>) -> tensor<256xf32>
  %sum = linalg.reduce { arith.addf } ins(%p : !scores) outs(%z3 : tensor<256xf32>) dimensions = [1]
  %e4 = tensor.empty() : !scores
  %soft = linalg.generic {indexing_maps = [#id, #row, #id], iterator_types = ["parallel", "parallel"]}
      ins(%p, %sum : !scores, tensor<256xf32>) outs(%e4 : !scores) {
  ^bb0(%a: f32, %total: f32, %unused: f32):
    %share = arith.divf %a, %total : f32
    linalg.yield %share : f32
  } -> !scores
  %v = call @project(%x, %wv) : (!tokens, !weights) -> !tokens
  %e5 = tensor.empty() : !tokens
  %z5 = linalg.fill ins(%zero : f32) outs(%e5 : !tokens) -> !tokens
  %mixed = linalg.matmul ins(%soft, %v : !scores, !tokens) outs(%z5 : !tokens) -> !tokens
  %out = linalg.matmul ins(%mixed, %wo : !tokens, !weights) outs(%x : !tokens) -> !tokens
  return %out : !tokens
}
