// Out of bounds, a store to an AMD buffer is dropped and a load gives zero. So
// the load need not see the store.

// RUN: dse-opt %s --memssa-opt | FileCheck %s

!buffer = memref<?xi32, #amdgpu.address_space<fat_raw_buffer>>

// CHECK-LABEL: func @store_then_load
// CHECK:         memref.store
// CHECK:         %[[V:.*]] = memref.load
// CHECK:         return %[[V]]
func.func @store_then_load(%m: !buffer, %i: index, %v: i32) -> i32 {
  memref.store %v, %m[%i] : !buffer
  %r = memref.load %m[%i] : !buffer
  return %r : i32
}
