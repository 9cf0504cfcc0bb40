// RUN: dse-opt --memssa-opt %s | FileCheck %s

// The host need not be able to access what `gpu.alloc` gives without
// `host_shared`. If `%unified` is false it never does, so no store may move there.

// CHECK-LABEL: func @upload
// CHECK:         %[[D:.*]] = gpu.alloc
// CHECK-NOT:     memref.store %{{.*}}, %[[D]][
// CHECK:         scf.if
func.func @upload(%unified: i1, %x: i32, %h: memref<4xi32> {llvm.noalias},
                  %out: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %d = gpu.alloc () : memref<4xi32>
  %t = memref.alloc() : memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %v = memref.load %h[%i] : memref<4xi32>
    %w = arith.addi %v, %x : i32
    memref.store %w, %t[%i] : memref<4xi32>
  }
  scf.if %unified {
    memref.copy %t, %d : memref<4xi32> to memref<4xi32>
    gpu.memcpy %out, %d : memref<4xi32>, memref<4xi32>
  }
  memref.dealloc %t : memref<4xi32>
  gpu.dealloc %d : memref<4xi32>
  return
}
