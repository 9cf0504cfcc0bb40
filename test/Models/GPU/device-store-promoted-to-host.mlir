// RUN: dse-opt --memssa-opt %s | FileCheck %s

// A store on a device does not show that the host may store there. If
// `%managed` is false, only the kernel may touch `%d`.

// CHECK-LABEL: func @bump
// CHECK:         gpu.launch
// CHECK-NEXT:      memref.store
func.func @bump(%d: memref<4xi32> {llvm.noalias}, %n: index, %managed: i1, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %x, %d[%c0] : memref<4xi32>
    gpu.terminator
  }
  scf.for %i = %c0 to %n step %c1 {
    scf.if %managed {
      %v = memref.load %d[%c0] : memref<4xi32>
      %w = arith.addi %v, %x : i32
      memref.store %w, %d[%c0] : memref<4xi32>
    }
  }
  return
}
