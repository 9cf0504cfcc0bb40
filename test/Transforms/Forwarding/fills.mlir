// RUN: dse-opt %s --memssa-forward | FileCheck %s --implicit-check-not=.load

// Values from fills and from new objects.

llvm.func @calloc(i64, i64) -> !llvm.ptr
llvm.func @strdup(!llvm.ptr) -> !llvm.ptr
llvm.func @memset(!llvm.ptr, i32, i64) -> !llvm.ptr

// CHECK-LABEL: @forward_any_element(
// CHECK:       return %arg1
func.func @forward_any_element(%a: memref<8xi32>, %x: i32, %i: index) -> i32 {
  linalg.fill ins(%x : i32) outs(%a : memref<8xi32>)
  %v = memref.load %a[%i] : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: @keep_after_fill_of_half(
// CHECK:       memref.load
func.func @keep_after_fill_of_half(%a: memref<8xi32>, %x: i32, %i: index) -> i32 {
  %half = memref.subview %a[0][4][1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  linalg.fill ins(%x : i32) outs(%half : memref<4xi32, strided<[1]>>)
  %v = memref.load %a[%i] : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: @forward_repeated_byte(
// CHECK:       %[[V:.*]] = llvm.mlir.constant(16843009 : i32)
// CHECK:       llvm.return %[[V]]
llvm.func @forward_repeated_byte(%p: !llvm.ptr) -> i32 {
  %byte = llvm.mlir.constant(1 : i8) : i8
  %size = llvm.mlir.constant(16 : i64) : i64
  "llvm.intr.memset"(%p, %byte, %size) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr %p[12] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %q : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @keep_past_end_and_as_pointer(
// CHECK:       llvm.load {{.*}} -> i32
// CHECK:       llvm.load {{.*}} -> !llvm.ptr
llvm.func @keep_past_end_and_as_pointer(%p: !llvm.ptr) -> !llvm.ptr {
  %byte = llvm.mlir.constant(1 : i8) : i8
  %size = llvm.mlir.constant(16 : i64) : i64
  "llvm.intr.memset"(%p, %byte, %size) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr %p[13] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %q : !llvm.ptr -> i32
  %r = llvm.load %p : !llvm.ptr -> !llvm.ptr
  llvm.store %v, %r : i32, !llvm.ptr
  llvm.return %r : !llvm.ptr
}

// Only the low byte of the argument is stored.
// CHECK-LABEL: @keep_after_library_fill(
// CHECK:       llvm.load
llvm.func @keep_after_library_fill(%p: !llvm.ptr, %x: i32) -> i32 {
  %size = llvm.mlir.constant(16 : i64) : i64
  %r = llvm.call @memset(%p, %x, %size) : (!llvm.ptr, i32, i64) -> !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @forward_zeroed_allocation(
// CHECK:       %[[NULL:.*]] = llvm.mlir.zero
// CHECK:       llvm.return %[[NULL]]
llvm.func @forward_zeroed_allocation(%n: i64, %i: i64) -> !llvm.ptr {
  %p = llvm.call @calloc(%n, %n) : (i64, i64) -> !llvm.ptr
  %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %v = llvm.load %q : !llvm.ptr -> !llvm.ptr
  llvm.return %v : !llvm.ptr
}

// CHECK-LABEL: @keep_allocation_with_contents(
// CHECK:       llvm.load
llvm.func @keep_allocation_with_contents(%text: !llvm.ptr) -> i8 {
  %p = llvm.call @strdup(%text) : (!llvm.ptr) -> !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i8
  llvm.return %v : i8
}

// CHECK-LABEL: @forward_undefined_local(
// CHECK:       %[[V:.*]] = arith.constant 0 : i32
// CHECK:       return %[[V]]
func.func @forward_undefined_local() -> i32 {
  %t = memref.alloca() : memref<i32>
  %v = memref.load %t[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_local_of_workgroup(
// CHECK:       memref.load
func.func @keep_local_of_workgroup() -> i32 {
  %t = memref.alloca() : memref<i32, #gpu.address_space<workgroup>>
  %v = memref.load %t[] : memref<i32, #gpu.address_space<workgroup>>
  return %v : i32
}
