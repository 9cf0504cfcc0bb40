// An optimiser step as three loops over four arrays, which its only caller allocates.
!array = memref<4096xf32>

func.func private @kernel(%weight: !array, %gradient: !array, %mean: !array, %square: !array)
    attributes {no_inline} {
  %beta = arith.constant 0.9 : f32
  %rate = arith.constant 0.001 : f32
  affine.for %i = 0 to 4096 {
    %g = affine.load %gradient[%i] : !array
    %m = affine.load %mean[%i] : !array
    %kept = arith.mulf %m, %beta : f32
    %next = arith.addf %kept, %g : f32
    affine.store %next, %mean[%i] : !array
  }
  affine.for %i = 0 to 4096 {
    %g = affine.load %gradient[%i] : !array
    %v = affine.load %square[%i] : !array
    %size = math.absf %v : f32
    %gg = arith.mulf %g, %g : f32
    %next = arith.addf %size, %gg : f32
    affine.store %next, %square[%i] : !array
  }
  affine.for %i = 0 to 4096 {
    %m = affine.load %mean[%i] : !array
    %v = affine.load %square[%i] : !array
    %w = affine.load %weight[%i] : !array
    %root = math.sqrt %v : f32
    %safe = arith.addf %root, %rate : f32
    %step = arith.divf %m, %safe : f32
    %next = arith.subf %w, %step : f32
    affine.store %next, %weight[%i] : !array
  }
  return
}
