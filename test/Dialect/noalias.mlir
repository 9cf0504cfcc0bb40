// RUN: split-file %s %t
// RUN: %check-dse %t/valid.mlir
// RUN: dse-opt %t/valid.mlir --convert-to-llvm | FileCheck %s
// RUN: dse-opt %t/invalid.mlir --split-input-file --verify-diagnostics

// CHECK-LABEL: @remove_past_other_pointer(%arg0: !llvm.ptr {llvm.noalias}, %arg1: !llvm.ptr,
// CHECK-NOT: memfx

//--- valid.mlir
func.func @remove_past_other_pointer(%p: !memfx.ptr {memfx.noalias}, %q: !memfx.ptr, %x: i32) {
  memfx.store %x, %p {expect.dead} : i32
  %v = memfx.load %q : i32
  memfx.store %v, %p : i32
  return
}

func.func @remove_past_other_memref(%a: memref<i32> {memfx.noalias}, %b: memref<i32>, %x: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  %v = memref.load %b[] : memref<i32>
  memref.store %v, %a[] : memref<i32>
  return
}

func.func @keep_without_promise(%p: !memfx.ptr, %q: !memfx.ptr, %x: i32) {
  memfx.store %x, %p {expect.live} : i32
  %v = memfx.load %q : i32
  memfx.store %v, %p : i32
  return
}

//--- invalid.mlir
// expected-error @+1 {{'memfx.noalias' goes on a pointer or ranked memref argument of a function}}
func.func private @on_integer(!memfx.ptr, i32 {memfx.noalias})

// -----

// expected-error @+1 {{a unit attribute}}
func.func private @with_value(!memfx.ptr {memfx.noalias = 1})
