// Eight dead writes that survive `clang -O2` in LLVM 22.
// RUN: %check-dse %s
// RUN: dse-opt --memssa-dse %s | FileCheck %s

llvm.func @remove_fill_before_filling_loop(%p: !llvm.ptr) {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %c4096 = llvm.mlir.constant(4096 : i64) : i64
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %c512 = llvm.mlir.constant(512 : i64) : i64
  "llvm.intr.memset"(%p, %c0_i8, %c4096) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, i8, i64) -> ()
  llvm.br ^loop(%c0 : i64)
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.store %i, %q {expect.live} : i64, !llvm.ptr
  %next = llvm.add %i, %c1 overflow<nsw> : i64
  %done = llvm.icmp "eq" %next, %c512 : i64
  llvm.cond_br %done, ^exit, ^loop(%next : i64)
^exit:
  llvm.return
}

llvm.func @get_first(%pair: !llvm.ptr) -> i32 {
  %r = llvm.load %pair : !llvm.ptr -> i32
  llvm.return %r : i32
}

llvm.func @remove_field_that_callee_never_reads(%x: i32, %y: i32) -> i32 {
  %c2 = llvm.mlir.constant(2 : i64) : i64
  %pair = llvm.alloca %c2 x i32 : (i64) -> !llvm.ptr
  %second = llvm.getelementptr inbounds %pair[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %pair {expect.live} : i32, !llvm.ptr
  llvm.store %y, %second {expect.dead} : i32, !llvm.ptr
  %r = llvm.call @get_first(%pair) : (!llvm.ptr) -> i32
  llvm.return %r : i32
}

llvm.func @set_second(%pair: !llvm.ptr) {
  %c7_i32 = llvm.mlir.constant(7 : i32) : i32
  %second = llvm.getelementptr inbounds %pair[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %c7_i32, %second {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_field_that_callee_overwrites(%pair: !llvm.ptr, %x: i32) {
  %second = llvm.getelementptr inbounds %pair[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %pair {expect.live} : i32, !llvm.ptr
  llvm.store %x, %second {expect.dead} : i32, !llvm.ptr
  llvm.call @set_second(%pair) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.mlir.global external @counter(0 : i32) : i32

llvm.func @reset() {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %g = llvm.mlir.addressof @counter : !llvm.ptr
  llvm.store %c0_i32, %g {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_global_that_callee_overwrites(%x: i32) {
  %g = llvm.mlir.addressof @counter : !llvm.ptr
  llvm.store %x, %g {expect.dead} : i32, !llvm.ptr
  llvm.call @reset() {expect.live} : () -> ()
  llvm.return
}

llvm.func @set_both(%a: !llvm.ptr, %b: !llvm.ptr, %x: i32) {
  llvm.store %x, %a {expect.live} : i32, !llvm.ptr
  llvm.store %x, %b {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_call_with_two_dead_outputs(%x: i32) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %a = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  %b = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  llvm.call @set_both(%a, %b, %x) {expect.dead} : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}

// CHECK-LABEL: @remove_head_of_copy
// CHECK: %[[N:.*]] = llvm.mlir.constant(48 : i64)
// CHECK: %[[TO:.*]] = llvm.getelementptr inbounds %arg0[16]
// CHECK: %[[FROM:.*]] = llvm.getelementptr inbounds %arg1[16]
// CHECK: "llvm.intr.memcpy"(%[[TO]], %[[FROM]], %[[N]])
llvm.func @remove_head_of_copy(%to: !llvm.ptr, %from: !llvm.ptr, %x: i128) {
  %c64 = llvm.mlir.constant(64 : i64) : i64
  "llvm.intr.memcpy"(%to, %from, %c64) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.store %x, %to {expect.live} : i128, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @remove_unread_tail_of_fill
// CHECK: %[[N:.*]] = llvm.mlir.constant(16 : i64)
// CHECK: "llvm.intr.memset"(%{{.*}}, %arg0, %[[N]])
llvm.func @remove_unread_tail_of_fill(%x: i8, %any: i64) -> i8 {
  %c256 = llvm.mlir.constant(256 : i64) : i64
  %c15 = llvm.mlir.constant(15 : i64) : i64
  %buffer = llvm.alloca %c256 x i8 : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%buffer, %x, %c256) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %i = llvm.and %any, %c15 : i64
  %q = llvm.getelementptr inbounds %buffer[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.return %r : i8
}

llvm.func @inspect(!llvm.ptr, !llvm.ptr)

llvm.func @remove_final_store_through_select(%c: i1, %x: i32) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %a = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  %b = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  llvm.call @inspect(%a, %b) : (!llvm.ptr, !llvm.ptr) -> ()
  %p = llvm.select %c, %a, %b : i1, !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.return
}
