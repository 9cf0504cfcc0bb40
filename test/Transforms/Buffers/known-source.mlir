// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A copy of a fill is a fill, and a copy of undefined memory goes.

llvm.func @make() -> (!llvm.ptr {llvm.noalias})
func.func private @use(memref<8xf32>)

// CHECK-LABEL: @chain_from_fill(
// CHECK-SAME: %[[X:.*]]: f32, %[[A:.*]]: memref<8xf32>, %[[B:.*]]: memref<8xf32>, %[[C:.*]]: memref<8xf32>
// CHECK: linalg.fill ins(%[[X]] : f32) outs(%[[C]]
// CHECK-NOT: memref.copy
func.func @chain_from_fill(%x: f32, %a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>) {
  linalg.fill ins(%x : f32) outs(%a : memref<8xf32>)
  memref.copy %a, %b : memref<8xf32> to memref<8xf32>
  memref.copy %b, %c : memref<8xf32> to memref<8xf32>
  return
}

// CHECK-LABEL: @keep_fill_changed_by_alias
// CHECK: memref.copy
func.func @keep_fill_changed_by_alias(%x: f32, %a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>) {
  linalg.fill ins(%x : f32) outs(%a : memref<8xf32>)
  func.call @use(%c) : (memref<8xf32>) -> ()
  memref.copy %a, %b : memref<8xf32> to memref<8xf32>
  return
}

// CHECK-LABEL: @part_of_fill
// CHECK: "llvm.intr.memset"(%arg1, %arg2, %{{.*}}) <{arg_attrs = [{llvm.align = 8
// CHECK-NOT: memcpy
llvm.func @part_of_fill(%p: !llvm.ptr, %q: !llvm.ptr, %byte: i8) {
  %8 = llvm.mlir.constant(8 : i64) : i64
  %16 = llvm.mlir.constant(16 : i64) : i64
  "llvm.intr.memset"(%p, %byte, %16) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memcpy"(%q, %p, %8) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_more_than_fill
// CHECK: memcpy
llvm.func @keep_more_than_fill(%p: !llvm.ptr, %q: !llvm.ptr, %byte: i8) {
  %8 = llvm.mlir.constant(8 : i64) : i64
  %16 = llvm.mlir.constant(16 : i64) : i64
  "llvm.intr.memset"(%p, %byte, %8) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memcpy"(%q, %p, %16) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @zeroed_allocation
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0 : i8
// CHECK-NEXT: memfx.fill %[[ZERO]], %arg0, 32
// CHECK-NEXT: return
func.func @zeroed_allocation(%p: !memfx.ptr) {
  %t = memfx.alloca zeroed 32
  memfx.copy %t to %p, 32
  return
}

// CHECK-LABEL: @undefined
// CHECK-NEXT: return
func.func @undefined(%a: memref<8xf32>) {
  %t = memref.alloc() : memref<8xf32>
  memref.copy %t, %a : memref<8xf32> to memref<8xf32>
  memref.dealloc %t : memref<8xf32>
  return
}

// CHECK-LABEL: @keep_volatile_copy_of_undefined
// CHECK: memfx.copy volatile
func.func @keep_volatile_copy_of_undefined(%p: !memfx.ptr) {
  %t = memfx.alloca 32
  memfx.copy volatile %t to %p, 32
  return
}

// CHECK-LABEL: @keep_new_memory_with_contents
// CHECK: memcpy
llvm.func @keep_new_memory_with_contents(%p: !llvm.ptr) {
  %8 = llvm.mlir.constant(8 : i64) : i64
  %t = llvm.call @make() : () -> !llvm.ptr
  "llvm.intr.memcpy"(%p, %t, %8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
