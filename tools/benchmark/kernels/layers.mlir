// Layers as private functions that are not inlined, then a concat.
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func private @act(%arg0: memref<1024x512xf32>) -> memref<1024x512xf32> attributes {no_inline} {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 2.000000e-01 : f32
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<1024x512xf32>
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : memref<1024x512xf32>) outs(%alloc : memref<1024x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.mulf %in, %cst_0 : f32
      %1 = arith.cmpf ogt, %in, %cst : f32
      %2 = arith.select %1, %in, %0 : f32
      linalg.yield %2 : f32
    }
    return %alloc : memref<1024x512xf32>
  }
  func.func private @gate(%arg0: memref<1024x512xf32>, %arg1: memref<1024x512xf32>) -> memref<1024x512xf32> attributes {no_inline} {
    %cst = arith.constant 2.000000e-01 : f32
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<1024x512xf32>
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : memref<1024x512xf32>, memref<1024x512xf32>) outs(%alloc : memref<1024x512xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %0 = arith.mulf %in, %in_0 : f32
      %1 = arith.addf %0, %cst : f32
      linalg.yield %1 : f32
    }
    return %alloc : memref<1024x512xf32>
  }
  func.func @kernel(%arg0: memref<1024x512xf32>, %arg1: memref<1024x512xf32>) -> memref<2048x512xf32> attributes {no_inline} {
    %0 = call @gate(%arg0, %arg1) : (memref<1024x512xf32>, memref<1024x512xf32>) -> memref<1024x512xf32>
    %1 = call @act(%0) : (memref<1024x512xf32>) -> memref<1024x512xf32>
    %2 = call @gate(%1, %arg0) : (memref<1024x512xf32>, memref<1024x512xf32>) -> memref<1024x512xf32>
    %3 = call @act(%2) : (memref<1024x512xf32>) -> memref<1024x512xf32>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2048x512xf32>
    %subview = memref.subview %alloc[0, 0] [1024, 512] [1, 1] : memref<2048x512xf32> to memref<1024x512xf32, strided<[512, 1]>>
    memref.copy %1, %subview : memref<1024x512xf32> to memref<1024x512xf32, strided<[512, 1]>>
    %subview_0 = memref.subview %alloc[1024, 0] [1024, 512] [1, 1] : memref<2048x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 524288>>
    memref.copy %3, %subview_0 : memref<1024x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 524288>>
    return %alloc : memref<2048x512xf32>
  }
}
