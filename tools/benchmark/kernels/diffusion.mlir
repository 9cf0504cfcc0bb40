// Four-stage horizontal diffusion: three full-size temporaries.
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @kernel(%arg0: memref<1028x1028xf32>) -> memref<1024x1024xf32> attributes {no_inline} {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 2.000000e-01 : f32
    %subview = memref.subview %arg0[1, 1] [1026, 1026] [1, 1] : memref<1028x1028xf32> to memref<1026x1026xf32, strided<[1028, 1], offset: 1029>>
    %subview_1 = memref.subview %arg0[0, 1] [1026, 1026] [1, 1] : memref<1028x1028xf32> to memref<1026x1026xf32, strided<[1028, 1], offset: 1>>
    %subview_2 = memref.subview %arg0[2, 1] [1026, 1026] [1, 1] : memref<1028x1028xf32> to memref<1026x1026xf32, strided<[1028, 1], offset: 2057>>
    %subview_3 = memref.subview %arg0[1, 0] [1026, 1026] [1, 1] : memref<1028x1028xf32> to memref<1026x1026xf32, strided<[1028, 1], offset: 1028>>
    %subview_4 = memref.subview %arg0[1, 2] [1026, 1026] [1, 1] : memref<1028x1028xf32> to memref<1026x1026xf32, strided<[1028, 1], offset: 1030>>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<1026x1026xf32>
    linalg.generic {indexing_maps = [#map, #map, #map, #map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%subview, %subview_1, %subview_2, %subview_3, %subview_4 : memref<1026x1026xf32, strided<[1028, 1], offset: 1029>>, memref<1026x1026xf32, strided<[1028, 1], offset: 1>>, memref<1026x1026xf32, strided<[1028, 1], offset: 2057>>, memref<1026x1026xf32, strided<[1028, 1], offset: 1028>>, memref<1026x1026xf32, strided<[1028, 1], offset: 1030>>) outs(%alloc : memref<1026x1026xf32>) {
    ^bb0(%in: f32, %in_21: f32, %in_22: f32, %in_23: f32, %in_24: f32, %out: f32):
      %0 = arith.addf %in, %in_21 : f32
      %1 = arith.addf %0, %in_22 : f32
      %2 = arith.addf %1, %in_23 : f32
      %3 = arith.addf %2, %in_24 : f32
      %4 = arith.mulf %3, %cst_0 : f32
      linalg.yield %4 : f32
    }
    %subview_5 = memref.subview %alloc[1, 1] [1024, 1025] [1, 1] : memref<1026x1026xf32> to memref<1024x1025xf32, strided<[1026, 1], offset: 1027>>
    %subview_6 = memref.subview %alloc[1, 0] [1024, 1025] [1, 1] : memref<1026x1026xf32> to memref<1024x1025xf32, strided<[1026, 1], offset: 1026>>
    %subview_7 = memref.subview %arg0[2, 2] [1024, 1025] [1, 1] : memref<1028x1028xf32> to memref<1024x1025xf32, strided<[1028, 1], offset: 2058>>
    %subview_8 = memref.subview %arg0[2, 1] [1024, 1025] [1, 1] : memref<1028x1028xf32> to memref<1024x1025xf32, strided<[1028, 1], offset: 2057>>
    %alloc_9 = memref.alloc() {alignment = 64 : i64} : memref<1024x1025xf32>
    linalg.generic {indexing_maps = [#map, #map, #map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%subview_5, %subview_6, %subview_7, %subview_8 : memref<1024x1025xf32, strided<[1026, 1], offset: 1027>>, memref<1024x1025xf32, strided<[1026, 1], offset: 1026>>, memref<1024x1025xf32, strided<[1028, 1], offset: 2058>>, memref<1024x1025xf32, strided<[1028, 1], offset: 2057>>) outs(%alloc_9 : memref<1024x1025xf32>) {
    ^bb0(%in: f32, %in_21: f32, %in_22: f32, %in_23: f32, %out: f32):
      %0 = arith.subf %in, %in_21 : f32
      %1 = arith.subf %in_22, %in_23 : f32
      %2 = arith.mulf %0, %1 : f32
      %3 = arith.cmpf ogt, %2, %cst : f32
      %4 = arith.select %3, %cst, %0 : f32
      linalg.yield %4 : f32
    }
    %subview_10 = memref.subview %alloc[1, 1] [1025, 1024] [1, 1] : memref<1026x1026xf32> to memref<1025x1024xf32, strided<[1026, 1], offset: 1027>>
    %subview_11 = memref.subview %alloc[0, 1] [1025, 1024] [1, 1] : memref<1026x1026xf32> to memref<1025x1024xf32, strided<[1026, 1], offset: 1>>
    %subview_12 = memref.subview %arg0[2, 2] [1025, 1024] [1, 1] : memref<1028x1028xf32> to memref<1025x1024xf32, strided<[1028, 1], offset: 2058>>
    %subview_13 = memref.subview %arg0[1, 2] [1025, 1024] [1, 1] : memref<1028x1028xf32> to memref<1025x1024xf32, strided<[1028, 1], offset: 1030>>
    %alloc_14 = memref.alloc() {alignment = 64 : i64} : memref<1025x1024xf32>
    linalg.generic {indexing_maps = [#map, #map, #map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%subview_10, %subview_11, %subview_12, %subview_13 : memref<1025x1024xf32, strided<[1026, 1], offset: 1027>>, memref<1025x1024xf32, strided<[1026, 1], offset: 1>>, memref<1025x1024xf32, strided<[1028, 1], offset: 2058>>, memref<1025x1024xf32, strided<[1028, 1], offset: 1030>>) outs(%alloc_14 : memref<1025x1024xf32>) {
    ^bb0(%in: f32, %in_21: f32, %in_22: f32, %in_23: f32, %out: f32):
      %0 = arith.subf %in, %in_21 : f32
      %1 = arith.subf %in_22, %in_23 : f32
      %2 = arith.mulf %0, %1 : f32
      %3 = arith.cmpf ogt, %2, %cst : f32
      %4 = arith.select %3, %cst, %0 : f32
      linalg.yield %4 : f32
    }
    %subview_15 = memref.subview %alloc_9[0, 1] [1024, 1024] [1, 1] : memref<1024x1025xf32> to memref<1024x1024xf32, strided<[1025, 1], offset: 1>>
    %subview_16 = memref.subview %alloc_9[0, 0] [1024, 1024] [1, 1] : memref<1024x1025xf32> to memref<1024x1024xf32, strided<[1025, 1]>>
    %subview_17 = memref.subview %alloc_14[1, 0] [1024, 1024] [1, 1] : memref<1025x1024xf32> to memref<1024x1024xf32, strided<[1024, 1], offset: 1024>>
    %subview_18 = memref.subview %alloc_14[0, 0] [1024, 1024] [1, 1] : memref<1025x1024xf32> to memref<1024x1024xf32, strided<[1024, 1]>>
    %subview_19 = memref.subview %arg0[2, 2] [1024, 1024] [1, 1] : memref<1028x1028xf32> to memref<1024x1024xf32, strided<[1028, 1], offset: 2058>>
    %alloc_20 = memref.alloc() {alignment = 64 : i64} : memref<1024x1024xf32>
    linalg.generic {indexing_maps = [#map, #map, #map, #map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%subview_15, %subview_16, %subview_17, %subview_18, %subview_19 : memref<1024x1024xf32, strided<[1025, 1], offset: 1>>, memref<1024x1024xf32, strided<[1025, 1]>>, memref<1024x1024xf32, strided<[1024, 1], offset: 1024>>, memref<1024x1024xf32, strided<[1024, 1]>>, memref<1024x1024xf32, strided<[1028, 1], offset: 2058>>) outs(%alloc_20 : memref<1024x1024xf32>) {
    ^bb0(%in: f32, %in_21: f32, %in_22: f32, %in_23: f32, %in_24: f32, %out: f32):
      %0 = arith.subf %in, %in_21 : f32
      %1 = arith.subf %in_22, %in_23 : f32
      %2 = arith.addf %0, %1 : f32
      %3 = arith.mulf %2, %cst_0 : f32
      %4 = arith.subf %in_24, %3 : f32
      linalg.yield %4 : f32
    }
    return %alloc_20 : memref<1024x1024xf32>
  }
}
