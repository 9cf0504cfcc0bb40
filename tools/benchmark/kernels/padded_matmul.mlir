// A matmul and a ReLU, tiled, padded and vectorised.
#map = affine_map<(d0) -> (-d0 + 250, 32)>
#map1 = affine_map<(d0) -> (-d0 + 500, 64)>
#map2 = affine_map<(d0) -> (-d0 + 250, 64)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map4 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map6 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @kernel(%arg0: memref<250x250xf32>, %arg1: memref<250x500xf32>) -> memref<250x500xf32> attributes {no_inline} {
    %c16 = arith.constant 16 : index
    %c4 = arith.constant 4 : index
    %c64 = arith.constant 64 : index
    %c32 = arith.constant 32 : index
    %c500 = arith.constant 500 : index
    %c250 = arith.constant 250 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<250x500xf32>
    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<250x500xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_0 : memref<250x500xf32>)
    %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<32x64xf32>
    %alloc_2 = memref.alloc() {alignment = 64 : i64} : memref<64x64xf32>
    %alloc_3 = memref.alloc() {alignment = 64 : i64} : memref<32x64xf32>
    scf.for %arg2 = %c0 to %c250 step %c32 {
      %0 = affine.min #map(%arg2)
      scf.for %arg3 = %c0 to %c500 step %c64 {
        %1 = affine.min #map1(%arg3)
        %subview = memref.subview %alloc_0[%arg2, %arg3] [%0, %1] [1, 1] : memref<250x500xf32> to memref<?x?xf32, strided<[500, 1], offset: ?>>
        scf.for %arg4 = %c0 to %c250 step %c64 {
          %2 = affine.min #map2(%arg4)
          %subview_4 = memref.subview %arg0[%arg2, %arg4] [%0, %2] [1, 1] : memref<250x250xf32> to memref<?x?xf32, strided<[250, 1], offset: ?>>
          %subview_5 = memref.subview %arg1[%arg4, %arg3] [%2, %1] [1, 1] : memref<250x500xf32> to memref<?x?xf32, strided<[500, 1], offset: ?>>
          linalg.fill ins(%cst : f32) outs(%alloc_1 : memref<32x64xf32>)
          %subview_6 = memref.subview %alloc_1[0, 0] [%0, %2] [1, 1] : memref<32x64xf32> to memref<?x?xf32, strided<[64, 1]>>
          memref.copy %subview_4, %subview_6 : memref<?x?xf32, strided<[250, 1], offset: ?>> to memref<?x?xf32, strided<[64, 1]>>
          linalg.fill ins(%cst : f32) outs(%alloc_2 : memref<64x64xf32>)
          %subview_7 = memref.subview %alloc_2[0, 0] [%2, %1] [1, 1] : memref<64x64xf32> to memref<?x?xf32, strided<[64, 1]>>
          memref.copy %subview_5, %subview_7 : memref<?x?xf32, strided<[500, 1], offset: ?>> to memref<?x?xf32, strided<[64, 1]>>
          linalg.fill ins(%cst : f32) outs(%alloc_3 : memref<32x64xf32>)
          %subview_8 = memref.subview %alloc_3[0, 0] [%0, %1] [1, 1] : memref<32x64xf32> to memref<?x?xf32, strided<[64, 1]>>
          memref.copy %subview, %subview_8 : memref<?x?xf32, strided<[500, 1], offset: ?>> to memref<?x?xf32, strided<[64, 1]>>
          scf.for %arg5 = %c0 to %c32 step %c4 {
            scf.for %arg6 = %c0 to %c64 step %c16 {
              %subview_9 = memref.subview %alloc_3[%arg5, %arg6] [4, 16] [1, 1] : memref<32x64xf32> to memref<4x16xf32, strided<[64, 1], offset: ?>>
              %3 = vector.transfer_read %subview_9[%c0, %c0], %cst {in_bounds = [true, true]} : memref<4x16xf32, strided<[64, 1], offset: ?>>, vector<4x16xf32>
              %4 = scf.for %arg7 = %c0 to %c64 step %c1 iter_args(%arg8 = %3) -> (vector<4x16xf32>) {
                %subview_10 = memref.subview %alloc_1[%arg5, %arg7] [4, 1] [1, 1] : memref<32x64xf32> to memref<4x1xf32, strided<[64, 1], offset: ?>>
                %subview_11 = memref.subview %alloc_2[%arg7, %arg6] [1, 16] [1, 1] : memref<64x64xf32> to memref<1x16xf32, strided<[64, 1], offset: ?>>
                %5 = vector.transfer_read %subview_10[%c0, %c0], %cst {in_bounds = [true, true]} : memref<4x1xf32, strided<[64, 1], offset: ?>>, vector<4x1xf32>
                %6 = vector.transfer_read %subview_11[%c0, %c0], %cst {in_bounds = [true, true]} : memref<1x16xf32, strided<[64, 1], offset: ?>>, vector<1x16xf32>
                %7 = vector.contract {indexing_maps = [#map3, #map4, #map5], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %5, %6, %arg8 : vector<4x1xf32>, vector<1x16xf32> into vector<4x16xf32>
                scf.yield %7 : vector<4x16xf32>
              }
              vector.transfer_write %4, %subview_9[%c0, %c0] {in_bounds = [true, true]} : vector<4x16xf32>, memref<4x16xf32, strided<[64, 1], offset: ?>>
            }
          }
          linalg.copy ins(%subview_8 : memref<?x?xf32, strided<[64, 1]>>) outs(%subview : memref<?x?xf32, strided<[500, 1], offset: ?>>)
        }
      }
    }
    linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%alloc_0 : memref<250x500xf32>) outs(%alloc : memref<250x500xf32>) {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.maximumf %in, %cst : f32
      linalg.yield %0 : f32
    }
    return %alloc : memref<250x500xf32>
  }
}
