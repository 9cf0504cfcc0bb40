// RUN: dse-opt --memssa-dse %s | FileCheck %s

// An allocator's zeroing variant may be built from the allocator and a fill, in
// a function that it calls. To call the variant there is to recurse for ever.

llvm.func @get(i64) -> (!llvm.ptr {llvm.noalias}) attributes {passthrough = [
  ["allockind", "9"], ["allocsize", "4294967295"],
  ["alloc-variant-zeroed", "get_zeroed"]]}

// CHECK-LABEL: llvm.func internal @get_and_clear
// CHECK: llvm.call @get(
// CHECK: llvm.intr.memset
llvm.func internal @get_and_clear(%n: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @get(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %zero, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

llvm.func @get_zeroed(%n: i64) -> (!llvm.ptr {llvm.noalias})
    attributes {passthrough = [["allockind", "17"], ["allocsize", "4294967295"]]} {
  %p = llvm.call @get_and_clear(%n) : (i64) -> !llvm.ptr
  llvm.return %p : !llvm.ptr
}
