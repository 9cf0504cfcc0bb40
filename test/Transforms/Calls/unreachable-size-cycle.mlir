// RUN: dse-opt %s --memssa-opt | FileCheck %s

// Calls in unreachable code may take each other's results, so the sizes that
// they are given form a cycle. The pass must still end.

func.func private @make(%v: f32, %like: memref<?xf32>) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %like, %c0 : memref<?xf32>
  %t = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%v : f32) outs(%t : memref<?xf32>)
  return %t : memref<?xf32>
}

// CHECK-LABEL: func.func @unreachable
func.func @unreachable(%v: f32) {
  return
^first:
  %a = func.call @make(%v, %b) : (f32, memref<?xf32>) -> memref<?xf32>
  cf.br ^second
^second:
  %b = func.call @make(%v, %a) : (f32, memref<?xf32>) -> memref<?xf32>
  cf.br ^first
}
