// A 3x3 box filter as one linalg.generic over nine slices of a tensor; no noalias anywhere.
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @kernel(%arg0: memref<132x260xf32>) -> memref<130x258xf32> attributes {no_inline} {
    %subview = memref.subview %arg0[0, 0] [130, 258] [1, 1] : memref<132x260xf32> to memref<130x258xf32, strided<[260, 1]>>
    %subview_0 = memref.subview %arg0[0, 1] [130, 258] [1, 1] : memref<132x260xf32> to memref<130x258xf32, strided<[260, 1], offset: 1>>
    %subview_1 = memref.subview %arg0[0, 2] [130, 258] [1, 1] : memref<132x260xf32> to memref<130x258xf32, strided<[260, 1], offset: 2>>
    %subview_2 = memref.subview %arg0[1, 0] [130, 258] [1, 1] : memref<132x260xf32> to memref<130x258xf32, strided<[260, 1], offset: 260>>
    %subview_3 = memref.subview %arg0[1, 1] [130, 258] [1, 1] : memref<132x260xf32> to memref<130x258xf32, strided<[260, 1], offset: 261>>
    %subview_4 = memref.subview %arg0[1, 2] [130, 258] [1, 1] : memref<132x260xf32> to memref<130x258xf32, strided<[260, 1], offset: 262>>
    %subview_5 = memref.subview %arg0[2, 0] [130, 258] [1, 1] : memref<132x260xf32> to memref<130x258xf32, strided<[260, 1], offset: 520>>
    %subview_6 = memref.subview %arg0[2, 1] [130, 258] [1, 1] : memref<132x260xf32> to memref<130x258xf32, strided<[260, 1], offset: 521>>
    %subview_7 = memref.subview %arg0[2, 2] [130, 258] [1, 1] : memref<132x260xf32> to memref<130x258xf32, strided<[260, 1], offset: 522>>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<130x258xf32>
    linalg.generic {indexing_maps = [#map, #map, #map, #map, #map, #map, #map, #map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%subview, %subview_0, %subview_1, %subview_2, %subview_3, %subview_4, %subview_5, %subview_6, %subview_7 : memref<130x258xf32, strided<[260, 1]>>, memref<130x258xf32, strided<[260, 1], offset: 1>>, memref<130x258xf32, strided<[260, 1], offset: 2>>, memref<130x258xf32, strided<[260, 1], offset: 260>>, memref<130x258xf32, strided<[260, 1], offset: 261>>, memref<130x258xf32, strided<[260, 1], offset: 262>>, memref<130x258xf32, strided<[260, 1], offset: 520>>, memref<130x258xf32, strided<[260, 1], offset: 521>>, memref<130x258xf32, strided<[260, 1], offset: 522>>) outs(%alloc : memref<130x258xf32>) {
    ^bb0(%in: f32, %in_8: f32, %in_9: f32, %in_10: f32, %in_11: f32, %in_12: f32, %in_13: f32, %in_14: f32, %in_15: f32, %out: f32):
      %0 = arith.addf %in, %in_8 : f32
      %1 = arith.addf %0, %in_9 : f32
      %2 = arith.addf %1, %in_10 : f32
      %3 = arith.addf %2, %in_11 : f32
      %4 = arith.addf %3, %in_12 : f32
      %5 = arith.addf %4, %in_13 : f32
      %6 = arith.addf %5, %in_14 : f32
      %7 = arith.addf %6, %in_15 : f32
      linalg.yield %7 : f32
    }
    return %alloc : memref<130x258xf32>
  }
}
