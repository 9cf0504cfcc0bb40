// RUN: dse-opt --memssa-dse %s | FileCheck %s

// Fills and copies lose their dead ends.

// CHECK-LABEL: @trim_both_ends
// CHECK: %[[LENGTH:.*]] = llvm.mlir.constant(16 : i64)
// CHECK: %[[START:.*]] = llvm.getelementptr inbounds %arg0[8]
// CHECK: "llvm.intr.memset"(%[[START]], %arg1, %[[LENGTH]])
// CHECK-SAME: [{llvm.align = 8 : i64, llvm.dereferenceable = 24 : i64}, {}, {}]
// CHECK-SAME: {expect.live}
llvm.func @trim_both_ends(%p: !llvm.ptr, %byte: i8, %word: i64) {
  %n = llvm.mlir.constant(32 : i64) : i64
  %at24 = llvm.getelementptr inbounds %p[24] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memset"(%p, %byte, %n) <{arg_attrs = [{llvm.align = 8 : i64, llvm.dereferenceable = 32 : i64}, {}, {}], isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.store %word, %p : i64, !llvm.ptr
  llvm.store %word, %at24 : i64, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @copy_advances_both_pointers
// CHECK: %[[LENGTH:.*]] = llvm.mlir.constant(48 : i64)
// CHECK: %[[TARGET:.*]] = llvm.getelementptr inbounds %arg0[16]
// CHECK: %[[SOURCE:.*]] = llvm.getelementptr inbounds %arg1[16]
// CHECK: "llvm.intr.memmove"(%[[TARGET]], %[[SOURCE]], %[[LENGTH]])
// CHECK-SAME: [{llvm.align = 16 : i64}, {llvm.align = 4 : i64}, {}]
llvm.func @copy_advances_both_pointers(%p: !llvm.ptr, %q: !llvm.ptr, %word: i128) {
  %n = llvm.mlir.constant(64 : i64) : i64
  "llvm.intr.memmove"(%p, %q, %n) <{arg_attrs = [{llvm.align = 64 : i64}, {llvm.align = 4 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.store %word, %p : i128, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @trim_inline_fill
// CHECK: "llvm.intr.memset.inline"(%arg0, %arg1) <{isVolatile = false, len = 12 : i64}>
llvm.func @trim_inline_fill(%p: !llvm.ptr, %byte: i8, %y: i32) {
  %at12 = llvm.getelementptr inbounds %p[12] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memset.inline"(%p, %byte) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, i8) -> ()
  llvm.store %y, %at12 : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_whole_words
// CHECK: %[[LENGTH:.*]] = llvm.mlir.constant(32 : i64)
// CHECK: "llvm.intr.memset"(%arg0, %arg1, %[[LENGTH]])
llvm.func @keep_whole_words(%p: !llvm.ptr, %byte: i8, %other: i8) {
  %n = llvm.mlir.constant(32 : i64) : i64
  %at31 = llvm.getelementptr inbounds %p[31] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memset"(%p, %byte, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.store %other, %p : i8, !llvm.ptr
  llvm.store %other, %at31 : i8, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_volatile
// CHECK: %[[LENGTH:.*]] = llvm.mlir.constant(32 : i64)
// CHECK: "llvm.intr.memset"(%arg0, %arg1, %[[LENGTH]])
llvm.func @keep_volatile(%p: !llvm.ptr, %byte: i8, %word: i64) {
  %n = llvm.mlir.constant(32 : i64) : i64
  "llvm.intr.memset"(%p, %byte, %n) <{isVolatile = true}> : (!llvm.ptr, i8, i64) -> ()
  llvm.store %word, %p : i64, !llvm.ptr
  llvm.return
}
