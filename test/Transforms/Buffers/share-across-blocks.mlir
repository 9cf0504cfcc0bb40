// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// Two buffers that are both used in a later block are live together.

// CHECK-COUNT-2: memref.alloc(
func.func @f(%x: i32, %y: i32, %i: index, %j: index) -> i32 {
  %a = memref.alloc() : memref<64xi32>
  %b = memref.alloc() : memref<64xi32>
  linalg.fill ins(%x : i32) outs(%a : memref<64xi32>)
  memref.store %y, %a[%j] : memref<64xi32>
  cf.br ^next
^next:
  linalg.fill ins(%y : i32) outs(%b : memref<64xi32>)
  memref.store %x, %b[%j] : memref<64xi32>
  %u = memref.load %a[%i] : memref<64xi32>
  %v = memref.load %b[%i] : memref<64xi32>
  %s = arith.subi %u, %v : i32
  return %s : i32
}
