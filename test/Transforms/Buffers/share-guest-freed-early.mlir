// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// A buffer that may be freed before its first use cannot take over one that
// is still live at that free.

// CHECK-COUNT-2: memref.alloc(
func.func @f(%x: i32, %y: i32, %i: index, %j: index, %c: i1) -> i32 {
  %g = memref.alloc() : memref<64xi32>
  %h = memref.alloc() : memref<64xi32>
  linalg.fill ins(%x : i32) outs(%h : memref<64xi32>)
  scf.if %c {
    memref.dealloc %g : memref<64xi32>
  }
  memref.store %y, %h[%j] : memref<64xi32>
  %u = memref.load %h[%i] : memref<64xi32>
  memref.dealloc %h : memref<64xi32>
  %r = scf.if %c -> i32 {
    scf.yield %u : i32
  } else {
    linalg.fill ins(%u : i32) outs(%g : memref<64xi32>)
    memref.store %y, %g[%j] : memref<64xi32>
    %v = memref.load %g[%i] : memref<64xi32>
    memref.dealloc %g : memref<64xi32>
    scf.yield %v : i32
  }
  return %r : i32
}
