// RUN: dse-opt %s --memssa-forward | FileCheck %s --implicit-check-not=.load

// Addresses that are computed twice, or from forwarded values.

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {

// CHECK-LABEL: @forward_through_equal_ops(
// CHECK:       return %arg3
func.func @forward_through_equal_ops(%a: memref<8xi32>, %i: index, %j: index, %x: i32) -> i32 {
  %first = arith.xori %i, %j : index
  memref.store %x, %a[%first] : memref<8xi32>
  %second = arith.xori %i, %j : index
  %v = memref.load %a[%second] : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: @keep_after_other_op(
// CHECK:       memref.load
func.func @keep_after_other_op(%a: memref<8xi32>, %i: index, %j: index, %x: i32) -> i32 {
  %first = arith.xori %i, %j : index
  memref.store %x, %a[%first] : memref<8xi32>
  %second = arith.ori %i, %j : index
  %v = memref.load %a[%second] : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: @forward_chain_of_pointers(
// CHECK:       llvm.return %arg2
llvm.func @forward_chain_of_pointers(%p: !llvm.ptr, %one: i32, %x: i32) -> i32 {
  %outer = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  %inner = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  %field = llvm.getelementptr %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field : i32, !llvm.ptr
  llvm.store %p, %inner : !llvm.ptr, !llvm.ptr
  llvm.store %inner, %outer : !llvm.ptr, !llvm.ptr
  %first = llvm.load %outer : !llvm.ptr -> !llvm.ptr
  %second = llvm.load %first : !llvm.ptr -> !llvm.ptr
  %again = llvm.getelementptr %second[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %again : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @forward_from_store_through_loaded_pointer(
// CHECK:       llvm.return %arg2
llvm.func @forward_from_store_through_loaded_pointer(%one: i32, %x: i32, %y: i32) -> i32 {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %t, %slot : !llvm.ptr, !llvm.ptr
  llvm.store %x, %t : i32, !llvm.ptr
  %q = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.store %y, %q : i32, !llvm.ptr
  %v = llvm.load %t : !llvm.ptr -> i32
  llvm.return %v : i32
}

// The store may change the index.
// CHECK-LABEL: @keep_if_index_may_change(
// CHECK-COUNT-3:memref.load
func.func @keep_if_index_may_change(%a: memref<8xindex>, %k: memref<index>, %x: index) -> index {
  %i = memref.load %k[] : memref<index>
  memref.store %x, %a[%i] : memref<8xindex>
  %j = memref.load %k[] : memref<index>
  %v = memref.load %a[%j] : memref<8xindex>
  return %v : index
}

}
