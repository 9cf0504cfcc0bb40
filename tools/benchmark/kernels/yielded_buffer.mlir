// An iteration that yields a fresh tensor, sometimes through a branch: ownership flags and clones.
// INDEX: 21
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @kernel(%arg0: memref<512x512xf32>, %arg1: memref<512x512xf32>, %arg2: index) -> memref<512x512xf32> attributes {no_inline} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 2.000000e-01 : f32
    %c3 = arith.constant 3 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    memref.copy %arg0, %alloc : memref<512x512xf32> to memref<512x512xf32>
    %0 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %alloc) -> (memref<512x512xf32>) {
      %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
      linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg4, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_0 : memref<512x512xf32>) {
      ^bb0(%in: f32, %in_1: f32, %out: f32):
        %3 = arith.mulf %in, %cst : f32
        %4 = arith.addf %3, %in_1 : f32
        linalg.yield %4 : f32
      }
      %1 = arith.remui %arg3, %c3 : index
      %2 = arith.cmpi eq, %1, %c0 : index
      scf.if %2 {
        linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_0 : memref<512x512xf32>) outs(%alloc_0 : memref<512x512xf32>) {
        ^bb0(%in: f32, %out: f32):
          %3 = arith.mulf %in, %in : f32
          linalg.yield %3 : f32
        }
      }
      scf.yield %alloc_0 : memref<512x512xf32>
    }
    return %0 : memref<512x512xf32>
  }
}
