// A named op prints no payload, so the offset that tiling adds to its
// `linalg.index` is lost in text: every strip would get the first one's numbers.

// RUN: dse-opt %s --memssa-opt | FileCheck %s

// CHECK-LABEL: func @noise(
// CHECK-NOT: linalg.fill_rng_2d {{.*}}memref<32x512xf32
func.func @noise(%b: memref<1024x512xf32>, %lo: f64, %hi: f64, %seed: i32) {
  %t = memref.alloc() : memref<1024x512xf32>
  linalg.fill_rng_2d ins(%lo, %hi, %seed : f64, f64, i32) outs(%t : memref<1024x512xf32>)
  linalg.add ins(%t, %t : memref<1024x512xf32>, memref<1024x512xf32>) outs(%b : memref<1024x512xf32>)
  memref.dealloc %t : memref<1024x512xf32>
  return
}
