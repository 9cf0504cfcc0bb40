// RUN: dse-opt --memssa-dse %s | FileCheck %s

// A summary leaves out a read of what the callee wrote first. But if the callee
// synchronises in between, it reads what another thread stored: thread 0 asks,
// thread 1 answers 42. The block has two threads, and both flags start as zero.

// CHECK-LABEL: gpu.func @kernel
// CHECK:         memref.store %c42
!slot = memref<1xi32, #gpu.address_space<workgroup>>
gpu.module @m {
  func.func private @ask(%w: !slot, %asked: !llvm.ptr, %answered: !llvm.ptr) -> i32 {
    %c0 = arith.constant 0 : index
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    memref.store %one, %w[%c0] : !slot
    llvm.store %one, %asked atomic release {alignment = 4 : i64} : i32, !llvm.ptr
    scf.while : () -> () {
      %flag = llvm.load %answered atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
      %waits = arith.cmpi eq, %flag, %zero : i32
      scf.condition(%waits)
    } do {
      scf.yield
    }
    %v = memref.load %w[%c0] : !slot
    return %v : i32
  }
  gpu.func @kernel(%asked: !llvm.ptr, %answered: !llvm.ptr, %out: memref<i32>)
      workgroup(%w: !slot) kernel {
    %c0 = arith.constant 0 : index
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %answer = arith.constant 42 : i32
    %me = gpu.thread_id x
    %first = arith.cmpi eq, %me, %c0 : index
    scf.if %first {
      %v = func.call @ask(%w, %asked, %answered) : (!slot, !llvm.ptr, !llvm.ptr) -> i32
      memref.store %v, %out[] : memref<i32>
    } else {
      scf.while : () -> () {
        %flag = llvm.load %asked atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
        %waits = arith.cmpi eq, %flag, %zero : i32
        scf.condition(%waits)
      } do {
        scf.yield
      }
      memref.store %answer, %w[%c0] : !slot
      llvm.store %one, %answered atomic release {alignment = 4 : i64} : i32, !llvm.ptr
    }
    gpu.return
  }
}
