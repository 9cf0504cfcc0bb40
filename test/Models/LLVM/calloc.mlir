// RUN: dse-opt --memssa-dse --split-input-file %s | FileCheck %s

// An allocation and a zeroing fill become one call.

// CHECK: llvm.func @calloc(i64, i64) -> (!llvm.ptr {llvm.noalias})
llvm.func @malloc(i64) -> (!llvm.ptr {llvm.noalias})

// CHECK-LABEL: @fold
// CHECK: %[[ONE:.*]] = llvm.mlir.constant(1 : i64)
// CHECK-NEXT: llvm.call @calloc(%[[ONE]], %arg0) {expect.live} : (i64, i64 {llvm.noundef})
// CHECK-NEXT: llvm.return
llvm.func @fold(%n: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) {expect.live} : (i64 {llvm.noundef}) -> !llvm.ptr
  "llvm.intr.memset"(%p, %zero, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

// CHECK-LABEL: llvm.func @keep_sanitized
// CHECK: llvm.call @malloc
// CHECK-NEXT: llvm.intr.memset
llvm.func @keep_sanitized(%n: i64) -> !llvm.ptr attributes {passthrough = ["sanitize_address"]} {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %zero, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

// CHECK-LABEL: llvm.func @keep_without_builtin
// CHECK: llvm.call @malloc
// CHECK-NEXT: llvm.intr.memset
llvm.func @keep_without_builtin(%n: i64) -> !llvm.ptr attributes {passthrough = ["no-builtin-calloc"]} {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %zero, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

// -----

llvm.func @malloc(i64) -> !llvm.ptr

// CHECK-LABEL: llvm.func @calloc
// CHECK: llvm.call @malloc
// CHECK-NEXT: llvm.intr.memset
llvm.func @calloc(%n: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %zero, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

// -----

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @calloc(i64) -> !llvm.ptr

// CHECK-LABEL: llvm.func @keep_when_name_is_taken
// CHECK: llvm.call @malloc
// CHECK-NEXT: llvm.intr.memset
llvm.func @keep_when_name_is_taken(%n: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %zero, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

// -----

// CHECK-LABEL: llvm.func @allocate_zeroed(i64)
// CHECK-SAME: ["allockind", "17"]
llvm.func @allocate(i64) -> (!llvm.ptr {llvm.noalias}) attributes {passthrough = [["allockind", "9"], ["allocsize", "4294967295"], ["alloc-variant-zeroed", "allocate_zeroed"]]}

// CHECK-LABEL: @fold_variant
// CHECK-NEXT: llvm.call @allocate_zeroed(%arg0)
// CHECK-NEXT: llvm.return
llvm.func @fold_variant(%n: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @allocate(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %zero, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}
