// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// Two buffers that one terminator yields are live together, even if both stay
// apart and the loop starts with one buffer for both.

// CHECK-LABEL: @two(
// CHECK:       linalg.add
// CHECK:       linalg.mul
// CHECK:       linalg.sub ins(%[[A:[^,]+]],
// CHECK-NOT:   %[[A]] :
// CHECK-SAME:  outs
!m = memref<8xf32>
func.func @two(%in: !m, %n: index, %out: !m) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %init = memref.alloc() : !m
  linalg.exp ins(%in : !m) outs(%init : !m)
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %init, %y = %init) -> (!m, !m) {
    %a = memref.alloc() : !m
    linalg.add ins(%x, %y : !m, !m) outs(%a : !m)
    %b = memref.alloc() : !m
    linalg.mul ins(%x, %y : !m, !m) outs(%b : !m)
    scf.yield %a, %b : !m, !m
  }
  linalg.sub ins(%r#0, %r#1 : !m, !m) outs(%out : !m)
  return
}
