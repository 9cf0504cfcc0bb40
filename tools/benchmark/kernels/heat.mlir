// Time stepping over tensors: u[1:-1,1:-1] = average of five, 20 steps.
// INDEX: 20
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @kernel(%arg0: memref<512x512xf32>, %arg1: index) -> memref<512x512xf32> attributes {no_inline} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 2.000000e-01 : f32
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    memref.copy %arg0, %alloc : memref<512x512xf32> to memref<512x512xf32>
    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<510x510xf32>
    scf.for %arg2 = %c0 to %arg1 step %c1 {
      %subview = memref.subview %alloc[1, 1] [510, 510] [1, 1] : memref<512x512xf32> to memref<510x510xf32, strided<[512, 1], offset: 513>>
      %subview_1 = memref.subview %alloc[0, 1] [510, 510] [1, 1] : memref<512x512xf32> to memref<510x510xf32, strided<[512, 1], offset: 1>>
      %subview_2 = memref.subview %alloc[2, 1] [510, 510] [1, 1] : memref<512x512xf32> to memref<510x510xf32, strided<[512, 1], offset: 1025>>
      %subview_3 = memref.subview %alloc[1, 0] [510, 510] [1, 1] : memref<512x512xf32> to memref<510x510xf32, strided<[512, 1], offset: 512>>
      %subview_4 = memref.subview %alloc[1, 2] [510, 510] [1, 1] : memref<512x512xf32> to memref<510x510xf32, strided<[512, 1], offset: 514>>
      linalg.generic {indexing_maps = [#map, #map, #map, #map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%subview, %subview_1, %subview_2, %subview_3, %subview_4 : memref<510x510xf32, strided<[512, 1], offset: 513>>, memref<510x510xf32, strided<[512, 1], offset: 1>>, memref<510x510xf32, strided<[512, 1], offset: 1025>>, memref<510x510xf32, strided<[512, 1], offset: 512>>, memref<510x510xf32, strided<[512, 1], offset: 514>>) outs(%alloc_0 : memref<510x510xf32>) {
      ^bb0(%in: f32, %in_5: f32, %in_6: f32, %in_7: f32, %in_8: f32, %out: f32):
        %0 = arith.addf %in, %in_5 : f32
        %1 = arith.addf %0, %in_6 : f32
        %2 = arith.addf %1, %in_7 : f32
        %3 = arith.addf %2, %in_8 : f32
        %4 = arith.mulf %3, %cst : f32
        linalg.yield %4 : f32
      }
      memref.copy %alloc_0, %subview : memref<510x510xf32> to memref<510x510xf32, strided<[512, 1], offset: 513>>
    }
    return %alloc : memref<512x512xf32>
  }
}
