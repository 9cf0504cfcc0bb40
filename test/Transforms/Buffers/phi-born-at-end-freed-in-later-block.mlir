// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A free in a later block keeps its buffer live at the births inside the op
// that first uses it. With one allocation, both frees run if %c is false.

// CHECK-COUNT-2: memref.alloc()
func.func @f(%x: i32, %y: i32, %i: index, %j: index, %c: i1) -> i32 {
  %a = memref.alloc() : memref<64xi32>
  %r = scf.if %c -> memref<64xi32> {
    linalg.fill ins(%y : i32) outs(%a : memref<64xi32>)
    memref.store %x, %a[%j] : memref<64xi32>
    scf.yield %a : memref<64xi32>
  } else {
    %b = memref.alloc() : memref<64xi32>
    linalg.fill ins(%x : i32) outs(%b : memref<64xi32>)
    memref.store %y, %b[%j] : memref<64xi32>
    scf.yield %b : memref<64xi32>
  }
  cf.br ^next
^next:
  %v = memref.load %r[%i] : memref<64xi32>
  memref.dealloc %a : memref<64xi32>
  scf.if %c {
  } else {
    memref.dealloc %r : memref<64xi32>
  }
  return %v : i32
}
