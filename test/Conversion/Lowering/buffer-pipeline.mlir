// RUN: dse-opt %s --memssa-buffer-pipeline | FileCheck %s --implicit-check-not=linalg.
// RUN: dse-opt %s --memssa-buffer-pipeline=prepare-lowering=false | FileCheck %s --check-prefix=UNPREPARED
// RUN: dse-opt %s --memssa-buffer-pipeline=deallocate=false | not grep memref.dealloc

!m = memref<64x64xf32>

// At most two temporaries live at once.
// CHECK-LABEL: @chain
// CHECK: %[[A:.*]] = memref.alloc
// CHECK: memref.alloc
// CHECK-NOT: memref.alloc
// CHECK: memref.dealloc %[[A]]
// CHECK-NOT: memref.alloc
func.func @chain(%in: !m, %out: !m) {
  %a = memref.alloc() : !m
  linalg.transpose ins(%in : !m) outs(%a : !m) permutation = [1, 0]
  %b = memref.alloc() : !m
  linalg.exp ins(%a : !m) outs(%b : !m)
  %c = memref.alloc() : !m
  linalg.transpose ins(%b : !m) outs(%c : !m) permutation = [1, 0]
  linalg.exp ins(%c : !m) outs(%out : !m)
  return
}

// CHECK-LABEL: @hoisted
// CHECK: memref.alloc
// CHECK: scf.for
func.func @hoisted(%m: !m, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %t = memref.alloc() : !m
    linalg.transpose ins(%m : !m) outs(%t : !m) permutation = [1, 0]
    linalg.exp ins(%t : !m) outs(%m : !m)
  }
  return
}

// CHECK-LABEL: @strided
// CHECK-NOT: memref.copy
// UNPREPARED-LABEL: @strided
// UNPREPARED-NEXT: memref.copy
func.func @strided(%a: memref<8xf32, strided<[2]>>, %b: memref<8xf32>) {
  memref.copy %a, %b : memref<8xf32, strided<[2]>> to memref<8xf32>
  return
}
