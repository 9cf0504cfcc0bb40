// RUN: %check-dse %s
// RUN: dse-opt %s --memssa-licm | FileCheck %s
// RUN: dse-opt %s --memssa-opt | FileCheck %s

// These ops are pure, but their results depend on which lanes are active.

// Lane t runs t iterations, so the first active lane changes in each.
// CHECK-LABEL: @keep_broadcast_in_loop
// CHECK: scf.for
// CHECK: gpu.subgroup_broadcast
// CHECK: memref.load
func.func @keep_broadcast_in_loop(%a: memref<?xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = gpu.thread_id x
  %ti = arith.index_cast %t : index to i32
  scf.for %i = %c0 to %t step %c1 {
    %leader = gpu.subgroup_broadcast %ti, first_active_lane : i32
    %at = arith.index_cast %leader : i32 to index
    %v = memref.load %a[%at] : memref<?xf32>
    gpu.printf "%f", %v : f32
  }
  return
}

// CHECK-LABEL: @keep_permutation_in_loop
// CHECK: scf.for
// CHECK: amdgpu.dpp
// CHECK: memref.load
func.func @keep_permutation_in_loop(%a: memref<?xf32> {llvm.noalias}, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = gpu.thread_id x
  scf.for %i = %c0 to %t step %c1 {
    %other = amdgpu.dpp %x %y row_shl(1 : i32) : i32
    %at = arith.index_cast %other : i32 to index
    %v = memref.load %a[%at] : memref<?xf32>
    gpu.printf "%f", %v : f32
  }
  return
}

// CHECK-LABEL: @keep_load_under_fewer_lanes
// CHECK: scf.if
// CHECK: gpu.subgroup_broadcast
// CHECK: memref.load
func.func @keep_load_under_fewer_lanes(%a: memref<?xf32>, %t: index, %c: i1, %x: f32) {
  %first = gpu.subgroup_broadcast %t, first_active_lane : index
  memref.store %x, %a[%first] : memref<?xf32>
  scf.if %c {
    %second = gpu.subgroup_broadcast %t, first_active_lane : index
    %v = memref.load %a[%second] : memref<?xf32>
    gpu.printf "%f", %v : f32
  }
  return
}

// The lanes on the other side of a branch may read this one's value.
// CHECK-LABEL: @keep_shuffle_of_dead_store
// CHECK: gpu.shuffle
func.func @keep_shuffle_of_dead_store(%a: memref<i32>, %x: i32, %n: i32) {
  %v, %valid = gpu.shuffle xor %x, %n, %n : i32
  memref.store %v, %a[] {expect.dead} : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  return
}

// CHECK-LABEL: @remove_past_exchange
func.func @remove_past_exchange(%a: memref<i32>, %x: i32, %n: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  %v, %valid = gpu.shuffle xor %x, %n, %n : i32
  memref.store %v, %a[] {expect.live} : memref<i32>
  return
}

// CHECK-LABEL: @hoist_thread_id
// CHECK: nvvm.read.ptx.sreg.tid.x
// CHECK: memref.load
// CHECK: scf.for
func.func @hoist_thread_id(%a: memref<?xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %t = nvvm.read.ptx.sreg.tid.x : i32
    %at = arith.index_cast %t : i32 to index
    %v = memref.load %a[%at] : memref<?xf32>
    gpu.printf "%f", %v : f32
  }
  return
}

// CHECK-LABEL: @keep_multiprocessor_id_in_loop
// CHECK: scf.for
// CHECK: nvvm.read.ptx.sreg.smid
func.func @keep_multiprocessor_id_in_loop(%a: memref<?xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %t = nvvm.read.ptx.sreg.smid : i32
    %at = arith.index_cast %t : i32 to index
    %v = memref.load %a[%at] : memref<?xf32>
    gpu.printf "%f", %v : f32
  }
  return
}

// CHECK-LABEL: @keep_thread_id_in_launch
// CHECK: gpu.launch
// CHECK: gpu.thread_id
func.func @keep_thread_id_in_launch(%a: memref<?xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %j = %c0 to %c8 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
      scf.for %i = %c0 to %c8 step %c1 {
        %t = gpu.thread_id x
        %v = memref.load %a[%t] : memref<?xf32>
        gpu.printf "%f", %v : f32
      }
      gpu.terminator
    }
  }
  return
}
