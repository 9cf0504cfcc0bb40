// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// A nested member may be used in another block of its own region.

// CHECK-LABEL: func.func @f
// CHECK: return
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
    cf.br ^next
  ^next:
    %v = memref.load %r[%i] : memref<64xi32>
    scf.yield %v : i32
  }
  return %s : i32
}
