// RUN: dse-opt %s --memssa-infer-effects -o %t
// RUN: FileCheck %s < %t
// RUN: dse-opt %t --memssa-infer-effects | diff %t -
// RUN: not dse-opt %s --pass-pipeline='builtin.module(func.func(memssa-infer-effects))' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NESTED

// NESTED: error: memssa-infer-effects needs to see callees

memref.global @counter : memref<2xi32> = uninitialized

// CHECK: func.func private @declared(memref<i32>){{$}}
func.func private @declared(memref<i32>)

// CHECK-LABEL: @ranges(
// CHECK-SAME:    #memfx.access<reads(4 bytes), may_write(4 bytes at 12), writes(4 bytes at 4), inspected>
// CHECK-SAME:    #memfx.effects<>
func.func @ranges(%m: memref<4xi32>, %c: i1) {
  %v = affine.load %m[0] : memref<4xi32>
  affine.store %v, %m[1] : memref<4xi32>
  scf.if %c {
    affine.store %v, %m[3] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @whole_view(
// CHECK-SAME:    #memfx.access<reads(view), inspected>
// CHECK-SAME:    #memfx.access<writes(view), inspected>
func.func @whole_view(%from: memref<?xi32>, %to: memref<?xi32>) {
  memref.copy %from, %to : memref<?xi32> to memref<?xi32>
  return
}

// CHECK-LABEL: @sized(
// CHECK-SAME:    #memfx.access<writes("n2" bytes), inspected>
// CHECK-SAME:    %arg2: i64 {memfx.size = "n2"}
llvm.func @sized(%p: !llvm.ptr, %x: i8, %n: i64) {
  "llvm.intr.memset"(%p, %x, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

// Deallocation will make it return a clone.
// CHECK-LABEL: @returned(
// CHECK-SAME:    #memfx.access<reads(anywhere), captured>
// CHECK-SAME:    #memfx.effects<reads_other, observable>
func.func @returned(%m: memref<i32>) -> memref<i32> {
  return %m : memref<i32>
}

// CHECK-LABEL: func.func @global(
// CHECK-SAME:    #memfx.effects<@counter<reads(4 bytes), writes(4 bytes at 4)>>
func.func @global() {
  %g = memref.get_global @counter : memref<2xi32>
  %v = affine.load %g[0] : memref<2xi32>
  affine.store %v, %g[1] : memref<2xi32>
  return
}

// CHECK-LABEL: @through_callee(
// CHECK-SAME:    #memfx.effects<@counter<reads(4 bytes), writes(4 bytes at 4)>>
func.func @through_callee(%c: i1) {
  %t = memref.alloca() : memref<4xi32>
  call @ranges(%t, %c) : (memref<4xi32>, i1) -> ()
  call @global() : () -> ()
  return
}

// CHECK-LABEL: func.func @recursive(
// CHECK-SAME:    #memfx.access<may_write(4 bytes), inspected>
// CHECK-SAME:    #memfx.effects<may_loop>
func.func @recursive(%m: memref<i32>, %c: i1, %x: i32) {
  scf.if %c {
    memref.store %x, %m[] : memref<i32>
    func.call @recursive(%m, %c, %x) : (memref<i32>, i1, i32) -> ()
  }
  return
}

// CHECK-LABEL: @endless(
// CHECK-SAME:    #memfx.effects<may_not_return, may_loop, never_returns>
func.func @endless() {
  cf.br ^spin
^spin:
  cf.br ^spin
}

// CHECK-LABEL: @barrier(
// CHECK-SAME:    #memfx.effects<reads_other, writes_other, synchronizes, converges,
func.func @barrier() {
  gpu.barrier
  return
}

// CHECK: llvm.func linkonce_odr @replaceable(%arg0: !llvm.ptr) {
llvm.func linkonce_odr @replaceable(%p: !llvm.ptr) {
  llvm.return
}

// CHECK-LABEL: @body_stays(
// CHECK-SAME:    #memfx.effects<>
// CHECK-NEXT:    memref.alloca
// CHECK-NEXT:    memref.store
func.func @body_stays(%x: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] : memref<i32>
  return
}
