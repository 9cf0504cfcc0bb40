// RUN: dse-opt %s --memssa-forward | FileCheck %s --implicit-check-not=.load

// Other threads, and regions that run later.

// CHECK-LABEL: @forward_within_one_run(
// CHECK:       vector.print %arg1
func.func @forward_within_one_run(%a: memref<8xi32>, %x: i32) {
  affine.parallel (%i) = (0) to (8) {
    affine.store %x, %a[%i] : memref<8xi32>
    %v = affine.load %a[%i] : memref<8xi32>
    vector.print %v : i32
  }
  return
}

// CHECK-LABEL: @keep_shared_local_after_barrier(
// CHECK:       omp.barrier
// CHECK-NEXT:  memref.load
func.func @keep_shared_local_after_barrier(%x: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] : memref<i32>
  omp.parallel {
    omp.master {
      %y = arith.addi %x, %x : i32
      memref.store %y, %t[] : memref<i32>
      omp.terminator
    }
    omp.barrier
    %v = memref.load %t[] : memref<i32>
    vector.print %v : i32
    omp.terminator
  }
  return
}

// CHECK-LABEL: @keep_after_parallel_loop_that_writes(
// CHECK:       memref.load
func.func @keep_after_parallel_loop_that_writes(%a: memref<8xi32>, %x: i32, %y: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] : memref<8xi32>
  scf.forall (%i) in (%n) {
    memref.store %y, %a[%i] : memref<8xi32>
  }
  %v = memref.load %a[%c0] : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: @keep_in_region_that_runs_later(
// CHECK:       async.execute
// CHECK-NEXT:  memref.load
func.func @keep_in_region_that_runs_later(%a: memref<i32>, %x: i32) {
  memref.store %x, %a[] : memref<i32>
  %token = async.execute {
    %v = memref.load %a[] : memref<i32>
    vector.print %v : i32
    async.yield
  }
  return
}
