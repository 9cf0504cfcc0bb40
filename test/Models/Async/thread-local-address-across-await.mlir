// An `async.func` or `async.execute` may resume on another thread after an
// `async.await`. The address of a thread-local, or the result of a call such as
// `__errno_location`, must then be computed again: it is neither a repeat of
// the one before the await, nor invariant in a loop that awaits.

// RUN: dse-opt %s --memssa-forward | FileCheck %s
// RUN: dse-opt %s --memssa-licm | FileCheck %s
// RUN: dse-opt %s --memssa-opt | FileCheck %s

llvm.mlir.global external thread_local @tls(0 : i32) : i32

// CHECK-LABEL: @repeated
// CHECK: await
// CHECK: llvm.intr.threadlocal.address
// CHECK: llvm.load
async.func @repeated(%token: !async.token) -> !async.value<i32> {
  %global = llvm.mlir.addressof @tls : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  %before = "llvm.intr.threadlocal.address"(%global) : (!llvm.ptr) -> !llvm.ptr
  llvm.store %one, %before : i32, !llvm.ptr
  async.await %token : !async.token
  %after = "llvm.intr.threadlocal.address"(%global) : (!llvm.ptr) -> !llvm.ptr
  %value = llvm.load %after : !llvm.ptr -> i32
  async.return %value : i32
}

llvm.func @__errno_location() -> !llvm.ptr attributes {memfx.effects = #memfx.effects<>}
func.func private @start() -> !async.token

// CHECK-LABEL: @hoisted
// CHECK: scf.for
// CHECK: llvm.call @__errno_location
// CHECK: await
func.func @hoisted() -> !async.token {
  %done = async.execute {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %zero = arith.constant 0 : i32
    scf.for %i = %c0 to %c8 step %c1 {
      %errno = llvm.call @__errno_location() : () -> !llvm.ptr
      llvm.store %zero, %errno : i32, !llvm.ptr
      %token = func.call @start() : () -> !async.token
      async.await %token : !async.token
    }
    async.yield
  }
  return %done : !async.token
}
