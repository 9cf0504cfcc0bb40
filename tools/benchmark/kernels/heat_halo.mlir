// Time stepping with a zero halo: u = average of five of pad(u), 20 steps.
// INDEX: 20
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @kernel(%arg0: memref<512x512xf32>, %arg1: index) -> memref<512x512xf32> attributes {no_inline} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 2.000000e-01 : f32
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    memref.copy %arg0, %alloc : memref<512x512xf32> to memref<512x512xf32>
    %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<514x514xf32>
    %0 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %alloc) -> (memref<512x512xf32>) {
      linalg.fill ins(%cst : f32) outs(%alloc_1 : memref<514x514xf32>)
      %subview = memref.subview %alloc_1[1, 1] [512, 512] [1, 1] : memref<514x514xf32> to memref<512x512xf32, strided<[514, 1], offset: 515>>
      memref.copy %arg3, %subview : memref<512x512xf32> to memref<512x512xf32, strided<[514, 1], offset: 515>>
      %subview_2 = memref.subview %alloc_1[0, 1] [512, 512] [1, 1] : memref<514x514xf32> to memref<512x512xf32, strided<[514, 1], offset: 1>>
      %subview_3 = memref.subview %alloc_1[2, 1] [512, 512] [1, 1] : memref<514x514xf32> to memref<512x512xf32, strided<[514, 1], offset: 1029>>
      %subview_4 = memref.subview %alloc_1[1, 0] [512, 512] [1, 1] : memref<514x514xf32> to memref<512x512xf32, strided<[514, 1], offset: 514>>
      %subview_5 = memref.subview %alloc_1[1, 2] [512, 512] [1, 1] : memref<514x514xf32> to memref<512x512xf32, strided<[514, 1], offset: 516>>
      %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
      linalg.generic {indexing_maps = [#map, #map, #map, #map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg3, %subview_2, %subview_3, %subview_4, %subview_5 : memref<512x512xf32>, memref<512x512xf32, strided<[514, 1], offset: 1>>, memref<512x512xf32, strided<[514, 1], offset: 1029>>, memref<512x512xf32, strided<[514, 1], offset: 514>>, memref<512x512xf32, strided<[514, 1], offset: 516>>) outs(%alloc_6 : memref<512x512xf32>) {
      ^bb0(%in: f32, %in_7: f32, %in_8: f32, %in_9: f32, %in_10: f32, %out: f32):
        %1 = arith.addf %in, %in_7 : f32
        %2 = arith.addf %1, %in_8 : f32
        %3 = arith.addf %2, %in_9 : f32
        %4 = arith.addf %3, %in_10 : f32
        %5 = arith.mulf %4, %cst_0 : f32
        linalg.yield %5 : f32
      }
      scf.yield %alloc_6 : memref<512x512xf32>
    }
    return %0 : memref<512x512xf32>
  }
}
