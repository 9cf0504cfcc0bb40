// A GEMM that packs each panel of B into a contiguous buffer for the cache, and multiplies by linalg.batch_matmul.
#id = affine_map<(d0, d1) -> (d0, d1)>
func.func private @kernel(%A: memref<1x8x512xf32> {llvm.noalias}, %B: memref<1x512x1024xf32> {llvm.noalias}, %C: memref<1x8x1024xf32> {llvm.noalias}) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %k = arith.constant 0.2 : f32
  %c16 = arith.constant 16 : index
  %n = arith.constant 1024 : index
  scf.for %j = %c0 to %n step %c16 {
    %panel = memref.subview %B[0, 0, %j] [1, 512, 16] [1, 1, 1] : memref<1x512x1024xf32> to memref<1x512x16xf32, strided<[524288, 1024, 1], offset: ?>>
    %out = memref.subview %C[0, 0, %j] [1, 8, 16] [1, 1, 1] : memref<1x8x1024xf32> to memref<1x8x16xf32, strided<[8192, 1024, 1], offset: ?>>
    %packed = memref.alloc() {alignment = 64} : memref<1x512x16xf32>
    memref.copy %panel, %packed : memref<1x512x16xf32, strided<[524288, 1024, 1], offset: ?>> to memref<1x512x16xf32>
    linalg.batch_matmul ins(%A, %packed : memref<1x8x512xf32>, memref<1x512x16xf32>) outs(%out : memref<1x8x16xf32, strided<[8192, 1024, 1], offset: ?>>)
  }
  return
}
