// A constant moves into the dead bytes of a wider constant before it.
// RUN: %check-dse %s
// RUN: dse-opt --memssa-dse %s | FileCheck %s

#root = #llvm.tbaa_root<id = "types">
#int_type = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#float_type = #llvm.tbaa_type_desc<id = "float", members = {<#root, 0>}>
#int = #llvm.tbaa_tag<base_type = #int_type, access_type = #int_type, offset = 0>
#float = #llvm.tbaa_tag<base_type = #float_type, access_type = #float_type, offset = 0>

llvm.func @keep_without_byte_order(%p: !llvm.ptr) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return
}

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
// CHECK-LABEL: @remove_big_endian
// CHECK: %[[BITS:.*]] = llvm.mlir.constant(65536 : i32)
// CHECK: llvm.store %[[BITS]], %arg0
llvm.func @remove_big_endian(%p: !llvm.ptr) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %q = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %c1_i8, %q {expect.dead} : i8, !llvm.ptr
  llvm.return
}

}

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
llvm.func @unknown()

// CHECK-LABEL: @remove_little_endian
// CHECK: %[[BITS:.*]] = llvm.mlir.constant(131328 : i32)
// CHECK: llvm.store %[[BITS]], %arg0 {expect.live} :
llvm.func @remove_little_endian(%p: !llvm.ptr) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %c2_i16 = llvm.mlir.constant(2 : i16) : i16
  %q = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.getelementptr inbounds %p[2] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %c0_i32, %p {tbaa = [#int], expect.live} : i32, !llvm.ptr
  llvm.store %c1_i8, %q {expect.dead} : i8, !llvm.ptr
  llvm.store %c2_i16, %r {expect.dead} : i16, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @remove_nested
// CHECK: %[[BITS:.*]] = llvm.mlir.constant(1795 : i64)
// CHECK: llvm.store %[[BITS]], %arg0
llvm.func @remove_nested(%p: !llvm.ptr) {
  %c0_i64 = llvm.mlir.constant(0 : i64) : i64
  %c0x0701_i32 = llvm.mlir.constant(0x0701 : i32) : i32
  %c3_i8 = llvm.mlir.constant(3 : i8) : i8
  llvm.store %c0_i64, %p {expect.live} : i64, !llvm.ptr
  llvm.store %c0x0701_i32, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %c3_i8, %p {expect.dead} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_read_between(%p: !llvm.ptr) -> i8 {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c5_i8 = llvm.mlir.constant(5 : i8) : i8
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %q = llvm.getelementptr inbounds %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %c5_i8, %q : i8, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i8
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @keep_if_call_between(%p: !llvm.ptr) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.call @unknown() : () -> ()
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_written_between(%p: !llvm.ptr, %other: !llvm.ptr, %v: i8) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %v, %other : i8, !llvm.ptr
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_other_type_is_written_between(%p: !llvm.ptr, %other: !llvm.ptr, %v: f32) {
  %c0_i64 = llvm.mlir.constant(0 : i64) : i64
  %c1_i32 = llvm.mlir.constant(1 : i32) : i32
  llvm.store %c0_i64, %p {tbaa = [#int], expect.live} : i64, !llvm.ptr
  llvm.store %v, %other {tbaa = [#float]} : f32, !llvm.ptr
  llvm.store %c1_i32, %p {tbaa = [#int], expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_conditional(%p: !llvm.ptr, %c: i1, %v: i8) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %q = llvm.getelementptr inbounds %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %v, %q : i8, !llvm.ptr
  llvm.cond_br %c, ^write, ^exit
^write:
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.br ^exit
^exit:
  llvm.return
}

// CHECK-LABEL: @keep_one_of_two_arms
// CHECK-COUNT-2: llvm.store
llvm.func @keep_one_of_two_arms(%p: !llvm.ptr, %c: i1) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %c2_i8 = llvm.mlir.constant(2 : i8) : i8
  llvm.store %c0_i32, %p : i32, !llvm.ptr
  llvm.cond_br %c, ^left, ^right
^left:
  llvm.store %c1_i8, %p : i8, !llvm.ptr
  llvm.return
^right:
  llvm.store %c2_i8, %p : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_it_overhangs(%p: !llvm.ptr) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c0x0102_i16 = llvm.mlir.constant(0x0102 : i16) : i16
  %q = llvm.getelementptr inbounds %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %c0x0102_i16, %q {expect.live} : i16, !llvm.ptr
  llvm.return
}

llvm.func @keep_through_other_pointer(%p: !llvm.ptr, %other: !llvm.ptr, %v: i8) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %q = llvm.getelementptr inbounds %other[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %c1_i8, %other {expect.live} : i8, !llvm.ptr
  llvm.store %v, %p : i8, !llvm.ptr
  llvm.store %c0_i32, %q : i32, !llvm.ptr
  llvm.store %v, %q : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_variable(%p: !llvm.ptr, %v: i8) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %v, %p {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_spare_bits(%p: !llvm.ptr) {
  %cm1_i32 = llvm.mlir.constant(-1 : i32) : i32
  %c1_i4 = llvm.mlir.constant(1 : i4) : i4
  llvm.store %cm1_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %c1_i4, %p {expect.live} : i4, !llvm.ptr
  llvm.return
}

llvm.func @keep_volatile(%p: !llvm.ptr) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store volatile %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_after_volatile(%p: !llvm.ptr) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store volatile %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_atomic(%p: !llvm.ptr, %v: i8) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.store %c1_i8, %p atomic unordered {alignment = 1, expect.live} : i8, !llvm.ptr
  %q = llvm.getelementptr inbounds %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_after_atomic(%p: !llvm.ptr) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0_i32, %p atomic unordered {alignment = 4, expect.live} : i32, !llvm.ptr
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return
}

llvm.func @keep_after_invariant_group(%p: !llvm.ptr) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0_i32, %p invariant_group {expect.live} : i32, !llvm.ptr
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @remove_in_memref
// CHECK: %[[BITS:.*]] = arith.constant 256 : i32
// CHECK: memref.store %[[BITS]]
func.func @remove_in_memref(%bytes: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i8 = arith.constant 1 : i8
  %c1 = arith.constant 1 : index
  %word = memref.view %bytes[%c0][] : memref<4xi8> to memref<i32>
  memref.store %c0_i32, %word[] {expect.live} : memref<i32>
  memref.store %c1_i8, %bytes[%c1] {expect.dead} : memref<4xi8>
  return
}

}
