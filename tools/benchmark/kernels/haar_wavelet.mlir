// One level of a wavelet transform: even and odd columns are read as strided slices.
!image = tensor<512x512xf32>
!half = tensor<512x256xf32>

func.func @kernel(%image: !image {bufferization.writable = false}) -> !image attributes {no_inline} {
  %even = tensor.extract_slice %image[0, 0] [512, 256] [1, 2] : !image to !half
  %odd = tensor.extract_slice %image[0, 1] [512, 256] [1, 2] : !image to !half
  %e0 = tensor.empty() : !half
  %low = linalg.add ins(%even, %odd : !half, !half) outs(%e0 : !half) -> !half
  %e1 = tensor.empty() : !half
  %high = linalg.sub ins(%even, %odd : !half, !half) outs(%e1 : !half) -> !half
  %both = tensor.concat dim(1) %low, %high : (!half, !half) -> !image
  return %both : !image
}
