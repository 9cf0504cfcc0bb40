// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// A birth in one block of an execute_region precedes a use in its next block.

// CHECK-COUNT-2: memref.alloc(
func.func @f(%x: i32, %y: i32, %i: index, %j: index, %c: i1) -> i32 {
  %a = memref.alloc() : memref<64xi32>
  linalg.fill ins(%x : i32) outs(%a : memref<64xi32>)
  memref.store %y, %a[%j] : memref<64xi32>
  %s = scf.execute_region -> i32 {
    %r = scf.if %c -> memref<64xi32> {
      %t = memref.alloc() : memref<64xi32>
      linalg.fill ins(%y : i32) outs(%t : memref<64xi32>)
      scf.yield %t : memref<64xi32>
    } else {
      scf.yield %a : memref<64xi32>
    }
    %v = memref.load %r[%i] : memref<64xi32>
    cf.br ^next
  ^next:
    %u = memref.load %a[%i] : memref<64xi32>
    %d = arith.subi %u, %v : i32
    scf.yield %d : i32
  }
  return %s : i32
}
