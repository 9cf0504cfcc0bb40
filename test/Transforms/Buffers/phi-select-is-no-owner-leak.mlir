// RUN: dse-opt %s --memssa-opt | FileCheck %s

// An inner free may go only if the buffer is freed on its paths afterwards. An
// escape that takes no ownership, such as a select, does not show that.

// CHECK-COUNT-2: memref.dealloc
func.func @f(%c: i1, %arg: memref<8xf32>, %v: f32, %i: index, %j: index) -> f32 {
  %a = memref.alloc() : memref<8xf32>
  linalg.fill ins(%v : f32) outs(%a : memref<8xf32>)
  %r = scf.if %c -> memref<8xf32> {
    memref.copy %a, %arg : memref<8xf32> to memref<8xf32>
    memref.dealloc %a : memref<8xf32>
    scf.yield %a : memref<8xf32>
  } else {
    %w = arith.addf %v, %v : f32
    memref.store %w, %a[%j] : memref<8xf32>
    scf.yield %a : memref<8xf32>
  }
  %s = arith.select %c, %arg, %r : memref<8xf32>
  %x = memref.load %s[%i] : memref<8xf32>
  scf.if %c {
  } else {
    memref.dealloc %r : memref<8xf32>
  }
  return %x : f32
}
