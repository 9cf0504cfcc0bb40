// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// An inner free may go only if the outer one runs on its paths too. No free can
// be added instead, as the callee may free the buffer.

func.func private @consume(memref<64xi32>)

// CHECK:      scf.if
// CHECK:      } else {
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.dealloc
func.func @f(%x: i32, %y: i32, %i: index, %j: index, %c: i1) -> i32 {
  %r = scf.if %c -> memref<64xi32> {
    %t = memref.alloc() : memref<64xi32>
    linalg.fill ins(%x : i32) outs(%t : memref<64xi32>)
    memref.store %y, %t[%j] : memref<64xi32>
    scf.yield %t : memref<64xi32>
  } else {
    %u = memref.alloc() : memref<64xi32>
    memref.dealloc %u : memref<64xi32>
    scf.yield %u : memref<64xi32>
  }
  %s = scf.if %c -> i32 {
    %v = memref.load %r[%i] : memref<64xi32>
    func.call @consume(%r) : (memref<64xi32>) -> ()
    scf.yield %v : i32
  } else {
    scf.yield %x : i32
  }
  return %s : i32
}
