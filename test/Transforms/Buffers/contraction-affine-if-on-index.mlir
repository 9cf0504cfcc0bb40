// `linalg.index` is a valid affine operand, but its sum with the counter of an
// `scf.for` is not. The result must verify.

// RUN: dse-opt %s --memssa-opt | FileCheck %s

// CHECK-LABEL: func @triangle(
// CHECK: affine.if
#id = affine_map<(i, j) -> (i, j)>
func.func @triangle(%a: memref<1024x512xf32>, %b: memref<1024x512xf32> {memfx.noalias}, %z: f32) {
  %t = memref.alloc() : memref<1024x512xf32>
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<1024x512xf32>) outs(%t : memref<1024x512xf32>) {
  ^bb0(%x: f32, %o: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %v = affine.if affine_set<(i, j) : (i - j >= 0)>(%i, %j) -> f32 {
      affine.yield %x : f32
    } else {
      affine.yield %z : f32
    }
    linalg.yield %v : f32
  }
  linalg.add ins(%t, %t : memref<1024x512xf32>, memref<1024x512xf32>) outs(%b : memref<1024x512xf32>)
  memref.dealloc %t : memref<1024x512xf32>
  return
}
