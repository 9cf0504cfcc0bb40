// RUN: dse-opt %s --memssa-buffer-pipeline --verify-diagnostics
// RUN: dse-opt %s --memssa-buffer-pipeline=deallocate=false | FileCheck %s

// A buffer that is stored in memory outlives its block.

// CHECK:     memref.store
// CHECK-NOT: memref.dealloc
func.func @keep(%slot: memref<memref<4xi32>>) {
  %a = memref.alloc() : memref<4xi32>
  // expected-error @below {{stores a memref, whose buffer cannot be freed automatically}}
  memref.store %a, %slot[] : memref<memref<4xi32>>
  return
}
