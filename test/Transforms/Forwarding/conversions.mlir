// RUN: dse-opt %s --memssa-forward --split-input-file | FileCheck %s --implicit-check-not=.load

// Values from stores of another type or width.

// CHECK-LABEL: @forward_same_size(
// CHECK:       %[[V:.*]] = llvm.bitcast %arg1 : f32 to i32
// CHECK:       llvm.return %[[V]]
llvm.func @forward_same_size(%p: !llvm.ptr, %x: f32) -> i32 {
  llvm.store %x, %p : f32, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

// A pointer made from bits would have no provenance.
// CHECK-LABEL: @keep_integer_as_pointer(
// CHECK:       llvm.load
llvm.func @keep_integer_as_pointer(%p: !llvm.ptr, %x: i64) -> !llvm.ptr {
  llvm.store %x, %p : i64, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> !llvm.ptr
  llvm.return %v : !llvm.ptr
}

// CHECK-LABEL: @keep_spare_bits(
// CHECK:       llvm.load
llvm.func @keep_spare_bits(%p: !llvm.ptr, %x: i1) -> i8 {
  llvm.store %x, %p : i1, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i8
  llvm.return %v : i8
}

// CHECK-LABEL: @keep_wider_load(
// CHECK:       llvm.load
llvm.func @keep_wider_load(%p: !llvm.ptr, %x: i16) -> i32 {
  llvm.store %x, %p : i16, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @keep_part_without_byte_order(
// CHECK:       llvm.load
llvm.func @keep_part_without_byte_order(%p: !llvm.ptr, %x: i32) -> i8 {
  llvm.store %x, %p : i32, !llvm.ptr
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %q : !llvm.ptr -> i8
  llvm.return %v : i8
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
// CHECK-LABEL: @forward_little_endian(
// CHECK:       %[[BITS:.*]] = llvm.mlir.constant(8 : i32)
// CHECK:       %[[HIGH:.*]] = llvm.lshr %arg1, %[[BITS]]
// CHECK:       %[[V:.*]] = llvm.trunc %[[HIGH]]
// CHECK:       llvm.return %[[V]]
llvm.func @forward_little_endian(%p: !llvm.ptr, %x: i32) -> i8 {
  llvm.store %x, %p : i32, !llvm.ptr
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %q : !llvm.ptr -> i8
  llvm.return %v : i8
}

// CHECK-LABEL: @forward_little_endian_constant(
// CHECK:       llvm.mlir.constant(2 : i16)
llvm.func @forward_little_endian_constant(%p: !llvm.ptr) -> i16 {
  %x = llvm.mlir.constant(0x00010002 : i32) : i32
  llvm.store %x, %p : i32, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i16
  llvm.return %v : i16
}

// CHECK-LABEL: @forward_through_view(
// CHECK:       %[[BITS:.*]] = arith.bitcast %arg1 : f32 to i32
// CHECK:       %[[V:.*]] = arith.trunci %[[BITS]] : i32 to i8
// CHECK:       return %[[V]]
func.func @forward_through_view(%bytes: memref<4xi8>, %x: f32) -> i8 {
  %c0 = arith.constant 0 : index
  %view = memref.view %bytes[%c0][] : memref<4xi8> to memref<f32>
  memref.store %x, %view[] : memref<f32>
  %v = memref.load %bytes[%c0] : memref<4xi8>
  return %v : i8
}
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
// CHECK-LABEL: @forward_big_endian(
// CHECK:       %[[BITS:.*]] = llvm.mlir.constant(16 : i32)
// CHECK:       %[[HIGH:.*]] = llvm.lshr %arg1, %[[BITS]]
// CHECK:       %[[V:.*]] = llvm.trunc %[[HIGH]]
// CHECK:       llvm.return %[[V]]
llvm.func @forward_big_endian(%p: !llvm.ptr, %x: i32) -> i8 {
  llvm.store %x, %p : i32, !llvm.ptr
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %q : !llvm.ptr -> i8
  llvm.return %v : i8
}

// CHECK-LABEL: @forward_big_endian_constant(
// CHECK:       llvm.mlir.constant(1 : i16)
llvm.func @forward_big_endian_constant(%p: !llvm.ptr) -> i16 {
  %x = llvm.mlir.constant(0x00010002 : i32) : i32
  llvm.store %x, %p : i32, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i16
  llvm.return %v : i16
}
}
