// RUN: dse-opt %s --memssa-forward | FileCheck %s
// RUN: %check-dse %s

// Each thread has its own copy of a thread-local global.
// CHECK-LABEL: @keep_load_by_name
// CHECK: llvm.load
// CHECK-LABEL: @keep_load_by_address
// CHECK: llvm.load
llvm.mlir.global thread_local @tls(0 : i32) : i32
llvm.func @keep_load_by_name(%x: i32) {
  %g = llvm.mlir.addressof @tls : !llvm.ptr
  llvm.store %x, %g : i32, !llvm.ptr
  omp.parallel {
    %h = llvm.mlir.addressof @tls : !llvm.ptr
    %v = llvm.load %h : !llvm.ptr -> i32
    vector.print %v : i32
    omp.terminator
  }
  llvm.return
}
llvm.func @keep_load_by_address(%x: i32) {
  %g0 = llvm.mlir.addressof @tls : !llvm.ptr
  %g = "llvm.intr.threadlocal.address"(%g0) : (!llvm.ptr) -> !llvm.ptr
  llvm.store %x, %g : i32, !llvm.ptr
  omp.parallel {
    %h = "llvm.intr.threadlocal.address"(%g0) : (!llvm.ptr) -> !llvm.ptr
    %v = llvm.load %h : !llvm.ptr -> i32
    vector.print %v : i32
    omp.terminator
  }
  llvm.return
}
llvm.func @keep_store_on_other_threads(%x: i32) {
  %g = llvm.mlir.addressof @tls : !llvm.ptr
  llvm.store %x, %g : i32, !llvm.ptr
  omp.parallel {
    %h = llvm.mlir.addressof @tls : !llvm.ptr
    llvm.store %x, %h {expect.live} : i32, !llvm.ptr
    omp.terminator
  }
  llvm.return
}

// CHECK-LABEL: @forward_into_and_past_parallel_loop
// CHECK-NOT: memref.load
// CHECK: return %arg1
func.func @forward_into_and_past_parallel_loop(%m: memref<8xi32>, %x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] : memref<i32>
  affine.parallel (%i) = (0) to (8) {
    %v = memref.load %t[] : memref<i32>
    memref.store %v, %m[%i] : memref<8xi32>
  }
  %w = memref.load %t[] : memref<i32>
  return %w : i32
}
