// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A buffer that is first used inside the last op of its web, and is used again
// in a later block, is live at the births inside that op.

// @f(1, 2, 0, 0, false, true) is 1 - 2, not 0.
// CHECK-LABEL: func @f
// CHECK-COUNT-2: memref.alloc()
func.func @f(%x: i32, %y: i32, %i: index, %j: index, %c: i1, %d: i1) -> i32 {
  %a = memref.alloc() : memref<64xi32>
  %r = scf.if %c -> memref<64xi32> {
    memref.store %y, %a[%i] : memref<64xi32>
    scf.yield %a : memref<64xi32>
  } else {
    memref.store %x, %a[%i] : memref<64xi32>
    %b = memref.alloc() : memref<64xi32>
    memref.store %y, %b[%i] : memref<64xi32>
    scf.yield %b : memref<64xi32>
  }
  cf.cond_br %d, ^use, ^skip
^use:
  %p = memref.load %a[%j] : memref<64xi32>
  %q = memref.load %r[%j] : memref<64xi32>
  %s = arith.subi %p, %q : i32
  return %s : i32
^skip:
  return %x : i32
}
