// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A read of an unchanged copy reads the source.

!strided = memref<8xf32, strided<[2]>>

// CHECK-LABEL: @loads_in_loop
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %arg0[
func.func @loads_in_loop(%a: !strided, %init: f32) -> f32 {
  %t = memref.alloc() : memref<8xf32>
  memref.copy %a, %t : !strided to memref<8xf32>
  %sum = affine.for %i = 0 to 8 iter_args(%s = %init) -> f32 {
    %v = affine.load %t[%i] : memref<8xf32>
    %next = arith.addf %s, %v : f32
    affine.yield %next : f32
  }
  memref.dealloc %t : memref<8xf32>
  return %sum : f32
}

// CHECK-LABEL: @keep_source_written_later_in_loop
// CHECK: memref.copy
// CHECK: affine.load %alloc[
func.func @keep_source_written_later_in_loop(%a: memref<8xf32>) {
  %t = memref.alloc() : memref<8xf32>
  memref.copy %a, %t : memref<8xf32> to memref<8xf32>
  affine.for %i = 0 to 8 {
    %v = affine.load %t[%i] : memref<8xf32>
    affine.store %v, %a[7 - %i] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: @linalg_input
// CHECK-NEXT: linalg.exp ins(%arg0
// CHECK-NEXT: return
func.func @linalg_input(%a: !strided, %out: memref<8xf32> {llvm.noalias}) {
  %t = memref.alloc() : memref<8xf32>
  linalg.copy ins(%a : !strided) outs(%t : memref<8xf32>)
  linalg.exp ins(%t : memref<8xf32>) outs(%out : memref<8xf32>)
  return
}

// CHECK-LABEL: @keep_output_may_be_source
// CHECK: linalg.exp ins(%alloc
func.func @keep_output_may_be_source(%a: !strided, %out: memref<8xf32>) {
  %t = memref.alloc() : memref<8xf32>
  linalg.copy ins(%a : !strided) outs(%t : memref<8xf32>)
  linalg.exp ins(%t : memref<8xf32>) outs(%out : memref<8xf32>)
  return
}

// CHECK-LABEL: @keep_vector_needs_unit_stride
// CHECK: vector.load %alloc
func.func @keep_vector_needs_unit_stride(%a: !strided, %i: index) -> vector<4xf32> {
  %t = memref.alloc() : memref<8xf32>
  memref.copy %a, %t : !strided to memref<8xf32>
  %v = vector.load %t[%i] : memref<8xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

// CHECK-LABEL: @keep_source_freed
// CHECK: memref.load %alloca
func.func @keep_source_freed(%a: memref<8xf32>, %i: index) -> f32 {
  %t = memref.alloca() : memref<8xf32>
  memref.copy %a, %t : memref<8xf32> to memref<8xf32>
  memref.dealloc %a : memref<8xf32>
  %v = memref.load %t[%i] : memref<8xf32>
  return %v : f32
}

// CHECK-LABEL: @chain
// CHECK-NEXT: %[[PART:.*]] = memfx.offset %arg0, 4
// CHECK-NEXT: memfx.copy disjoint %arg0 to %arg1, 16
// CHECK-NEXT: memfx.copy disjoint %[[PART]] to %arg2, 8
func.func @chain(%a: !memfx.ptr, %b: !memfx.ptr {llvm.noalias}, %c: !memfx.ptr {llvm.noalias}) {
  memfx.copy disjoint %a to %b, 16
  %part = memfx.offset %b, 4
  memfx.copy disjoint %part to %c, 8
  return
}

// CHECK-LABEL: @keep_chain_whose_ends_may_overlap
// CHECK-COUNT-2: memref.copy
func.func @keep_chain_whose_ends_may_overlap(%a: memref<8xf32>, %b: memref<8xf32>) {
  %t = memref.alloca() : memref<8xf32>
  memref.copy %a, %t : memref<8xf32> to memref<8xf32>
  memref.copy %t, %b : memref<8xf32> to memref<8xf32>
  return
}

// CHECK-LABEL: @load_loses_alignment
// CHECK-NEXT: %[[P:.*]] = memfx.offset %arg0, 8
// CHECK-NEXT: memfx.load %[[P]] align 1
func.func @load_loses_alignment(%p: !memfx.ptr) -> i64 {
  %t = memfx.alloca 16
  memfx.copy %p to %t, 16
  %field = memfx.offset %t, 8
  %v = memfx.load %field align 8 : i64
  return %v : i64
}

// CHECK-LABEL: @keep_load_beyond_copy
// CHECK: memfx.copy
func.func @keep_load_beyond_copy(%p: !memfx.ptr, %x: i64) -> i64 {
  %t = memfx.alloca 8
  memfx.store %x, %t : i64
  memfx.copy %p to %t, 7
  %v = memfx.load %t : i64
  return %v : i64
}

// CHECK-LABEL: @keep_source_popped
// CHECK: memcpy
llvm.func @keep_source_popped(%n: i64, %x: i64) -> i64 {
  %8 = llvm.mlir.constant(8 : i64) : i64
  %t = llvm.alloca %8 x i8 {alignment = 8} : (i64) -> !llvm.ptr
  %saved = llvm.intr.stacksave : !llvm.ptr
  %a = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.store %x, %a : i64, !llvm.ptr
  "llvm.intr.memcpy"(%t, %a, %8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.intr.stackrestore %saved : !llvm.ptr
  %v = llvm.load %t : !llvm.ptr -> i64
  llvm.return %v : i64
}
