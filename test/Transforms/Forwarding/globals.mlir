// RUN: dse-opt %s --memssa-forward | FileCheck %s --implicit-check-not=.load

// Values from the initializers of constants.

memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global @variable : memref<i32> = dense<1>
llvm.mlir.global internal constant @text("abcd")
llvm.mlir.global weak constant @weak(1 : i32) : i32
llvm.mlir.global linkonce_odr constant @odr(7 : i32) : i32
llvm.mlir.global internal constant @foreign(1 : i32) {externally_initialized} : i32

// CHECK-LABEL: @forward_element(
// CHECK:       %[[V:.*]] = arith.constant 3 : i32
// CHECK:       return %[[V]]
func.func @forward_element() -> i32 {
  %g = memref.get_global @table : memref<2x2xi32>
  %v = affine.load %g[1, 0] : memref<2x2xi32>
  return %v : i32
}

// CHECK-LABEL: @keep_unknown_element(
// CHECK:       memref.load
func.func @keep_unknown_element(%i: index) -> i32 {
  %g = memref.get_global @table : memref<2x2xi32>
  %v = memref.load %g[%i, %i] : memref<2x2xi32>
  return %v : i32
}

// CHECK-LABEL: @keep_variable(
// CHECK:       memref.load
func.func @keep_variable() -> i32 {
  %g = memref.get_global @variable : memref<i32>
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @forward_character(
// CHECK:       llvm.mlir.constant(98 : i8)
llvm.func @forward_character() -> i8 {
  %g = llvm.mlir.addressof @text : !llvm.ptr
  %p = llvm.getelementptr %g[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %p : !llvm.ptr -> i8
  llvm.return %v : i8
}

// CHECK-LABEL: @keep_past_end(
// CHECK:       llvm.load
llvm.func @keep_past_end() -> i8 {
  %g = llvm.mlir.addressof @text : !llvm.ptr
  %p = llvm.getelementptr %g[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %p : !llvm.ptr -> i8
  llvm.return %v : i8
}

// CHECK-LABEL: @keep_two_characters_without_byte_order(
// CHECK:       llvm.load
llvm.func @keep_two_characters_without_byte_order() -> i16 {
  %g = llvm.mlir.addressof @text : !llvm.ptr
  %p = llvm.getelementptr %g[0] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %p : !llvm.ptr -> i16
  llvm.return %v : i16
}

// CHECK-LABEL: @forward_if_all_definitions_agree(
// CHECK:       llvm.mlir.constant(7 : i32)
llvm.func @forward_if_all_definitions_agree() -> i32 {
  %g = llvm.mlir.addressof @odr : !llvm.ptr
  %p = llvm.getelementptr %g[0] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @keep_if_linker_may_replace(
// CHECK:       llvm.load
llvm.func @keep_if_linker_may_replace() -> i32 {
  %g = llvm.mlir.addressof @weak : !llvm.ptr
  %p = llvm.getelementptr %g[0] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @keep_if_initialized_elsewhere(
// CHECK:       llvm.load
llvm.func @keep_if_initialized_elsewhere() -> i32 {
  %g = llvm.mlir.addressof @foreign : !llvm.ptr
  %p = llvm.getelementptr %g[0] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
