// RUN: dse-opt %s --memssa-buffer-reuse --remarks-filter-missed=memssa 2> %t | FileCheck %s
// RUN: FileCheck %s --input-file=%t --check-prefix=WHY

!m = memref<4x4xf32>
#id = affine_map<(i, j) -> (i, j)>
func.func private @keep(!m)

// CHECK-LABEL: @chain(
// CHECK-NEXT:  %[[T:.*]] = memref.alloc() {alignment = 64
// CHECK-NEXT:  linalg.exp ins(%arg0 {{.*}} outs(%[[T]] :
// CHECK-NEXT:  linalg.log ins(%[[T]] {{.*}} outs(%[[T]] :
// CHECK-NEXT:  return %[[T]]
func.func @chain(%x: !m) -> !m {
  %a = memref.alloc() : !m
  %b = memref.alloc() {alignment = 64} : !m
  linalg.exp ins(%x : !m) outs(%a : !m)
  linalg.log ins(%a : !m) outs(%b : !m)
  memref.dealloc %a : !m
  return %b : !m
}

// CHECK-LABEL: @keep_for_transpose(
// CHECK-COUNT-2: memref.alloc
// WHY: KeptAllocation {{.*}}=keep_for_transpose {{.*}}no buffer like it
func.func @keep_for_transpose(%x: !m) -> !m {
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%a : !m)
  linalg.transpose ins(%a : !m) outs(%b : !m) permutation = [1, 0]
  return %b : !m
}

// CHECK-LABEL: @keep_captured(
// CHECK-COUNT-2: memref.alloc
func.func @keep_captured(%x: !m) -> !m {
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  call @keep(%a) : (!m) -> ()
  linalg.exp ins(%x : !m) outs(%b : !m)
  return %b : !m
}

// CHECK-LABEL: @keep_for_select(
// CHECK-COUNT-2: memref.alloc
// WHY: MaskedStore {{.*}}=keep_for_select
func.func @keep_for_select(%x: !m, %k: f32) -> !m {
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%a : !m)
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]} ins(%a : !m) outs(%b : !m) {
  ^bb0(%in: f32, %out: f32):
    %less = arith.cmpf olt, %in, %k : f32
    %scaled = arith.mulf %in, %k : f32
    %y = arith.select %less, %scaled, %in : f32
    linalg.yield %y : f32
  }
  return %b : !m
}

// Holding %a for %c would raise the peak, so each is freed before the next.
// CHECK-LABEL: @place(
// CHECK-NEXT:  memref.alloc() : memref<4x4xf32>
// CHECK:       memref.dealloc
// CHECK-NEXT:  memref.alloc() : memref<4x64xf32>
// CHECK:       memref.dealloc
// CHECK-NEXT:  memref.alloc() : memref<4x4xf32>
// WHY: KeptAllocation {{.*}}=place {{.*}} raise the peak
func.func @place(%x: !m, %y: memref<4x64xf32>) -> !m {
  %a = memref.alloc() : !m
  %b = memref.alloc() : memref<4x64xf32>
  %c = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%a : !m)
  linalg.log ins(%a : !m) outs(%x : !m)
  linalg.exp ins(%y : memref<4x64xf32>) outs(%b : memref<4x64xf32>)
  linalg.log ins(%b : memref<4x64xf32>) outs(%y : memref<4x64xf32>)
  linalg.exp ins(%x : !m) outs(%c : !m)
  memref.dealloc %a : !m
  memref.dealloc %b : memref<4x64xf32>
  return %c : !m
}
