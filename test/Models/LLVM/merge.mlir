// RUN: dse-opt --memssa-dse --split-input-file %s | FileCheck %s

// A small constant store becomes part of a larger one, in either byte order.

#root = #llvm.tbaa_root<id = "C">
#int_type = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#int = #llvm.tbaa_tag<base_type = #int_type, access_type = #int_type, offset = 0>

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {

// CHECK-LABEL: @little
// CHECK: %[[BITS:.*]] = llvm.mlir.constant(3 : i32)
// CHECK-NEXT: llvm.store %[[BITS]], %arg0 : i32
// CHECK-NEXT: llvm.return
llvm.func @little(%p: !llvm.ptr) {
  %word = llvm.mlir.constant(1 : i32) : i32
  %byte = llvm.mlir.constant(3 : i8) : i8
  llvm.store %word, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.store %byte, %p : i8, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_atomic
// CHECK: llvm.store {{.*}} atomic unordered
// CHECK-NEXT: llvm.store {{.*}} : i8
llvm.func @keep_atomic(%p: !llvm.ptr) {
  %word = llvm.mlir.constant(1 : i32) : i32
  %byte = llvm.mlir.constant(3 : i8) : i8
  llvm.store %word, %p atomic unordered {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.store %byte, %p : i8, !llvm.ptr
  llvm.return
}

}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {

// CHECK-LABEL: @big
// CHECK: %[[BITS:.*]] = llvm.mlir.constant(50331649 : i32)
// CHECK-NEXT: llvm.store %[[BITS]], %arg0 : i32
// CHECK-NEXT: llvm.return
llvm.func @big(%p: !llvm.ptr) {
  %word = llvm.mlir.constant(1 : i32) : i32
  %byte = llvm.mlir.constant(3 : i8) : i8
  llvm.store %word, %p : i32, !llvm.ptr
  llvm.store %byte, %p : i8, !llvm.ptr
  llvm.return
}

}
