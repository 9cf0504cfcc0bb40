// RUN: dse-opt --split-input-file --memssa-opt %s | FileCheck %s

// Linalg verifies shapes only if the first operand with each loop gives it a
// static range. Dropping a filled input must not turn that check on.

// The op never runs.
// CHECK-LABEL: @guarded
func.func @guarded(%x: memref<4xf32>, %y: memref<8xf32>, %v: f32, %n: index, %c: i1) {
  %k = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%v : f32) outs(%k : memref<?xf32>)
  scf.if %c {
    linalg.add ins(%k, %x : memref<?xf32>, memref<4xf32>) outs(%y : memref<8xf32>)
  }
  memref.dealloc %k : memref<?xf32>
  return
}

// -----

// With n = 0, the op runs and does nothing.
// CHECK-LABEL: @empty
func.func @empty(%x: memref<4xf32>, %e: memref<0xf32>, %y: memref<f32>, %v: f32, %n: index) {
  %k = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%v : f32) outs(%k : memref<?xf32>)
  linalg.generic {indexing_maps = [affine_map<(j) -> (j)>, affine_map<(j) -> (j)>,
                                   affine_map<(j) -> (2 * j)>, affine_map<(j) -> ()>],
                  iterator_types = ["reduction"]}
      ins(%k, %e, %x : memref<?xf32>, memref<0xf32>, memref<4xf32>) outs(%y : memref<f32>) {
  ^bb0(%a: f32, %b: f32, %c: f32, %o: f32):
    %m = arith.mulf %a, %c : f32
    %s = arith.addf %m, %o : f32
    linalg.yield %s : f32
  }
  memref.dealloc %k : memref<?xf32>
  return
}
