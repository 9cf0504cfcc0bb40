// RUN: dse-opt %s --memssa-prepare-lowering | FileCheck %s
// A type may state a negative offset, but memref.reinterpret_cast may not.
// CHECK: memref.store

func.func @f(%a: memref<8xf32, strided<[1], offset: -3>> {llvm.noalias}, %v: f32, %i: index) {
  memref.store %v, %a[%i] : memref<8xf32, strided<[1], offset: -3>>
  return
}
