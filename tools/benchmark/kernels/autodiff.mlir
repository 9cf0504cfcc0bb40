// Reverse mode on memrefs: a zeroed shadow per value, += into it, and zeroing after use.
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @kernel(%arg0: memref<512x512xf32>, %arg1: memref<512x512xf32>, %arg2: memref<512x512xf32>, %arg3: memref<512x512xf32>, %arg4: memref<512x512xf32>) attributes {no_inline} {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 2.000000e-01 : f32
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_1 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      linalg.yield %0 : f32
    }
    %alloc_2 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    %alloc_3 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_3 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc : memref<512x512xf32>) outs(%alloc_2 : memref<512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.mulf %in, %in : f32
      %1 = arith.mulf %0, %cst_0 : f32
      %2 = arith.addf %in, %1 : f32
      linalg.yield %2 : f32
    }
    %alloc_4 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_5 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_2, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_4 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      linalg.yield %0 : f32
    }
    %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    %alloc_7 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_7 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_4 : memref<512x512xf32>) outs(%alloc_6 : memref<512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.mulf %in, %in : f32
      %1 = arith.mulf %0, %cst_0 : f32
      %2 = arith.addf %in, %1 : f32
      linalg.yield %2 : f32
    }
    %alloc_8 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    %alloc_9 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_9 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_6, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_8 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      linalg.yield %0 : f32
    }
    %alloc_10 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    %alloc_11 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_11 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_8 : memref<512x512xf32>) outs(%alloc_10 : memref<512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.mulf %in, %in : f32
      %1 = arith.mulf %0, %cst_0 : f32
      %2 = arith.addf %in, %1 : f32
      linalg.yield %2 : f32
    }
    %alloc_12 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    %alloc_13 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_13 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_10, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_12 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      linalg.yield %0 : f32
    }
    %alloc_14 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    %alloc_15 = memref.alloc() {alignment = 64 : i64} : memref<512x512xf32>
    linalg.fill ins(%cst : f32) outs(%alloc_15 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_12 : memref<512x512xf32>) outs(%alloc_14 : memref<512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.mulf %in, %in : f32
      %1 = arith.mulf %0, %cst_0 : f32
      %2 = arith.addf %in, %1 : f32
      linalg.yield %2 : f32
    }
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg2 : memref<512x512xf32>) outs(%alloc_15 : memref<512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.addf %out, %in : f32
      linalg.yield %0 : f32
    }
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_15, %alloc_12 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_13 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in_16, %cst_0 : f32
      %1 = arith.addf %0, %0 : f32
      %2 = arith.mulf %1, %in : f32
      %3 = arith.addf %2, %in : f32
      %4 = arith.addf %out, %3 : f32
      linalg.yield %4 : f32
    }
    linalg.fill ins(%cst : f32) outs(%alloc_15 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_13, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_11 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      %1 = arith.addf %out, %0 : f32
      linalg.yield %1 : f32
    }
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_13, %alloc_10 : memref<512x512xf32>, memref<512x512xf32>) outs(%arg4 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      %1 = arith.addf %out, %0 : f32
      linalg.yield %1 : f32
    }
    linalg.fill ins(%cst : f32) outs(%alloc_13 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_11, %alloc_8 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_9 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in_16, %cst_0 : f32
      %1 = arith.addf %0, %0 : f32
      %2 = arith.mulf %1, %in : f32
      %3 = arith.addf %2, %in : f32
      %4 = arith.addf %out, %3 : f32
      linalg.yield %4 : f32
    }
    linalg.fill ins(%cst : f32) outs(%alloc_11 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_9, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_7 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      %1 = arith.addf %out, %0 : f32
      linalg.yield %1 : f32
    }
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_9, %alloc_6 : memref<512x512xf32>, memref<512x512xf32>) outs(%arg4 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      %1 = arith.addf %out, %0 : f32
      linalg.yield %1 : f32
    }
    linalg.fill ins(%cst : f32) outs(%alloc_9 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_7, %alloc_4 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_5 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in_16, %cst_0 : f32
      %1 = arith.addf %0, %0 : f32
      %2 = arith.mulf %1, %in : f32
      %3 = arith.addf %2, %in : f32
      %4 = arith.addf %out, %3 : f32
      linalg.yield %4 : f32
    }
    linalg.fill ins(%cst : f32) outs(%alloc_7 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_5, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_3 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      %1 = arith.addf %out, %0 : f32
      linalg.yield %1 : f32
    }
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_5, %alloc_2 : memref<512x512xf32>, memref<512x512xf32>) outs(%arg4 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      %1 = arith.addf %out, %0 : f32
      linalg.yield %1 : f32
    }
    linalg.fill ins(%cst : f32) outs(%alloc_5 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_3, %alloc : memref<512x512xf32>, memref<512x512xf32>) outs(%alloc_1 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in_16, %cst_0 : f32
      %1 = arith.addf %0, %0 : f32
      %2 = arith.mulf %1, %in : f32
      %3 = arith.addf %2, %in : f32
      %4 = arith.addf %out, %3 : f32
      linalg.yield %4 : f32
    }
    linalg.fill ins(%cst : f32) outs(%alloc_3 : memref<512x512xf32>)
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_1, %arg1 : memref<512x512xf32>, memref<512x512xf32>) outs(%arg3 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      %1 = arith.addf %out, %0 : f32
      linalg.yield %1 : f32
    }
    linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_1, %arg0 : memref<512x512xf32>, memref<512x512xf32>) outs(%arg4 : memref<512x512xf32>) {
    ^bb0(%in: f32, %in_16: f32, %out: f32):
      %0 = arith.mulf %in, %in_16 : f32
      %1 = arith.addf %out, %0 : f32
      linalg.yield %1 : f32
    }
    linalg.fill ins(%cst : f32) outs(%alloc_1 : memref<512x512xf32>)
    return
  }
}
