// Bufferization gives each half a buffer of its own, and copies both.
func.func @squares_and_ones(%x: tensor<4xf32>) -> tensor<8xf32> {
  %one = arith.constant 1.0 : f32
  %left = tensor.empty() : tensor<4xf32>
  %right = tensor.empty() : tensor<4xf32>
  %squares = linalg.square ins(%x : tensor<4xf32>) outs(%left : tensor<4xf32>) -> tensor<4xf32>
  %ones = linalg.fill ins(%one : f32) outs(%right : tensor<4xf32>) -> tensor<4xf32>
  %both = tensor.concat dim(0) %squares, %ones : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %both : tensor<8xf32>
}

func.func @main() {
  %x = arith.constant dense<[2.0, 3.0, 4.0, 5.0]> : tensor<4xf32>
  %both = call @squares_and_ones(%x) : (tensor<4xf32>) -> tensor<8xf32>
  %start = arith.constant 0 : index
  %padding = arith.constant 0.0 : f32
  %all = vector.transfer_read %both[%start], %padding {in_bounds = [true]} : tensor<8xf32>, vector<8xf32>
  vector.print %all : vector<8xf32>
  return
}
