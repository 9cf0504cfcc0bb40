// RUN: %check-dse %s
// RUN: dse-opt %s --pass-pipeline='builtin.module(func.func(memssa-dse))' | FileCheck %s

// Another thread writes the `noalias` argument while this one is in a callee
// whose summary is not known, so the second store is no repeat of the first.
// CHECK-COUNT-2: memref.store {{.*}}expect.live

func.func private @wait_deeply(%c: i1) {
  %false = arith.constant false
  scf.if %c {
    func.call @wait_again(%false) : (i1) -> ()
  } else {
    gpu.barrier
  }
  return
}

func.func private @wait_again(%c: i1) {
  call @wait_deeply(%c) : (i1) -> ()
  return
}

func.func @keep_recursive(%a: memref<8xi32> {llvm.noalias}, %b: memref<8xi32>, %c: i1, %i: index, %x: i32) {
  %false = arith.constant false
  scf.if %c {
    memref.store %x, %a[%i] : memref<8xi32>
    func.call @keep_recursive(%b, %b, %false, %i, %x) : (memref<8xi32>, memref<8xi32>, i1, index, i32) -> ()
    memref.store %x, %a[%i] {expect.live} : memref<8xi32>
  } else {
    gpu.barrier
  }
  return
}

func.func @keep_nested(%a: memref<8xi32> {llvm.noalias}, %c: i1, %i: index, %x: i32) {
  memref.store %x, %a[%i] : memref<8xi32>
  call @wait_deeply(%c) : (i1) -> ()
  memref.store %x, %a[%i] {expect.live} : memref<8xi32>
  return
}
