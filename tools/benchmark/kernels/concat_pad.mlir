// Two elementwise results, concatenated and padded.
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @kernel(%arg0: memref<512x512xf32>, %arg1: memref<512x512xf32>) -> memref<514x1026xf32> attributes {no_inline} {
    %cst = arith.constant 0.000000e+00 : f32
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<512x1024xf32>
    %subview = memref.subview %alloc[0, 0] [512, 512] [1, 1] : memref<512x1024xf32> to memref<512x512xf32, strided<[1024, 1]>>
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%subview : memref<512x512xf32, strided<[1024, 1]>>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %0 = arith.mulf %in, %in_4 : f32
      linalg.yield %0 : f32
    }
    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<514x1026xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_0 : memref<514x1026xf32>)
    %subview_1 = memref.subview %alloc_0[1, 1] [512, 1024] [1, 1] : memref<514x1026xf32> to memref<512x1024xf32, strided<[1026, 1], offset: 1027>>
    %subview_2 = memref.subview %subview_1[0, 0] [512, 512] [1, 1] : memref<512x1024xf32, strided<[1026, 1], offset: 1027>> to memref<512x512xf32, strided<[1026, 1], offset: 1027>>
    memref.copy %subview, %subview_2 : memref<512x512xf32, strided<[1024, 1]>> to memref<512x512xf32, strided<[1026, 1], offset: 1027>>
    %subview_3 = memref.subview %subview_1[0, 512] [512, 512] [1, 1] : memref<512x1024xf32, strided<[1026, 1], offset: 1027>> to memref<512x512xf32, strided<[1026, 1], offset: 1539>>
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%subview_3 : memref<512x512xf32, strided<[1026, 1], offset: 1539>>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %0 = arith.addf %in, %in_4 : f32
      linalg.yield %0 : f32
    }
    return %alloc_0 : memref<514x1026xf32>
  }
}
