// RUN: dse-opt --memssa-opt %s | FileCheck %s

// That a device has accessed a buffer does not show that the host can. If
// `%managed` is false, `%d` is device memory, and a load on the host faults.

// CHECK-LABEL: func @peek
// CHECK:         gpu.terminator
// CHECK-NOT:     memref.load
// CHECK:         scf.if %arg2
// CHECK:           memref.load
func.func @peek(%d: memref<4xi32>, %n: index, %managed: i1, %x: i32,
                %log: memref<?xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %old = memref.load %d[%c0] : memref<4xi32>
    %new = arith.addi %old, %x : i32
    memref.store %new, %d[%c0] : memref<4xi32>
    gpu.terminator
  }
  scf.for %i = %c0 to %n step %c1 {
    scf.if %managed {
      %v = memref.load %d[%c0] : memref<4xi32>
      memref.store %v, %log[%i] : memref<?xi32>
    }
  }
  return
}
