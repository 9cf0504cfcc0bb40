// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A kernel need not reach the memory on the other side of a copy.

// Only the staging buffers are known to the device.
// CHECK-LABEL: @keep_staging_buffer(
// CHECK: %[[T:.*]] = gpu.alloc
// CHECK: %[[U:.*]] = gpu.alloc
// CHECK: memref.load %[[T]][
// CHECK: memref.store %{{.*}}, %[[U]][
// CHECK: memref.copy %[[U]],
func.func @keep_staging_buffer(%x: memref<4xf32>, %y: memref<4xf32>) {
  %c1 = arith.constant 1 : index
  %t = gpu.alloc host_shared () : memref<4xf32>
  %u = gpu.alloc host_shared () : memref<4xf32>
  memref.copy %x, %t : memref<4xf32> to memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %v = memref.load %t[%tx] : memref<4xf32>
    memref.store %v, %u[%tx] : memref<4xf32>
    gpu.terminator
  }
  memref.copy %u, %y : memref<4xf32> to memref<4xf32>
  return
}

// CHECK-LABEL: @remove_copy_within_kernel(
// CHECK-NOT: memref.copy
// CHECK: memref.load %arg0[
func.func @remove_copy_within_kernel(%x: memref<4xf32>) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %t = memref.alloca() : memref<4xf32>
    memref.copy %x, %t : memref<4xf32> to memref<4xf32>
    %v = memref.load %t[%tx] : memref<4xf32>
    gpu.printf "%f", %v : f32
    gpu.terminator
  }
  return
}
