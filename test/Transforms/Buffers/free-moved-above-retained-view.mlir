// RUN: dse-opt %s --memssa-opt | FileCheck %s

// `bufferization.dealloc` compares the addresses of what it retains, so a free
// stays behind it even if it names only a view. Otherwise %b may get the address
// of %a, and is then retained and leaks.

!m = memref<8xf32>

// CHECK-LABEL: func.func @retained
// CHECK: bufferization.dealloc
// CHECK: memref.dealloc
func.func @retained(%o: !m) -> i1 {
  %true = arith.constant true
  %a = memref.alloc() : !m
  %view = memref.cast %a : !m to memref<?xf32>
  linalg.add ins(%o, %o : !m, !m) outs(%a : !m)
  linalg.add ins(%a, %o : !m, !m) outs(%o : !m)
  %b = memref.alloc() : memref<2x4xf32>
  %owned = bufferization.dealloc (%b : memref<2x4xf32>) if (%true)
      retain (%view : memref<?xf32>)
  memref.dealloc %a : !m
  return %owned : i1
}
