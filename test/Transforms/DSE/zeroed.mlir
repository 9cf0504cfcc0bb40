// Zeros in zeroed memory, and allocations that take over a fill.
// RUN: %check-dse %s
// RUN: dse-opt --memssa-dse %s | FileCheck %s

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @calloc(i64, i64) -> !llvm.ptr
llvm.func @change(!llvm.ptr)

llvm.func @remove_zero_after_calloc(%n: i64, %i: i64) -> !llvm.ptr {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %p = llvm.call @calloc(%n, %c4) : (i64, i64) -> !llvm.ptr
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %c0_i32, %q {expect.dead} : i32, !llvm.ptr
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_one_after_calloc(%n: i64) -> !llvm.ptr {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %cm1_i32 = llvm.mlir.constant(-1 : i32) : i32
  %p = llvm.call @calloc(%n, %c4) : (i64, i64) -> !llvm.ptr
  llvm.store %cm1_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_zero_after_malloc() -> !llvm.ptr {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %p = llvm.call @malloc(%c8) : (i64) -> !llvm.ptr
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_zero_after_change(%n: i64) -> !llvm.ptr {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %p = llvm.call @calloc(%n, %c4) : (i64, i64) -> !llvm.ptr
  llvm.call @change(%p) : (!llvm.ptr) -> ()
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_zero_through_choice(%other: !llvm.ptr, %c: i1) -> i32 {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %p = llvm.call @calloc(%c1, %c4) : (i64, i64) -> !llvm.ptr
  %q = llvm.select %c, %p, %other : i1, !llvm.ptr
  llvm.store %c0_i32, %q {expect.live} : i32, !llvm.ptr
  llvm.store %c0_i32, %other : i32, !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @remove_fill_after_malloc
// CHECK: %[[ONE:.*]] = llvm.mlir.constant(1 : i64)
// CHECK: llvm.call @calloc(%[[ONE]], %arg0)
llvm.func @remove_fill_after_malloc(%n: i64) -> !llvm.ptr {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

// CHECK-LABEL: @remove_fill_after_null_test
// CHECK: llvm.call @calloc
llvm.func @remove_fill_after_null_test(%n: i64) -> !llvm.ptr {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %null = llvm.mlir.zero : !llvm.ptr
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %failed = llvm.icmp "eq" %p, %null : !llvm.ptr
  llvm.cond_br %failed, ^exit, ^fill
^fill:
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, i8, i64) -> ()
  llvm.br ^exit
^exit:
  llvm.return %p : !llvm.ptr
}

// CHECK-NOT: llvm.call @calloc
llvm.func @keep_conditional_fill(%n: i64) -> !llvm.ptr {
  %c1000 = llvm.mlir.constant(1000 : i64) : i64
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %small = llvm.icmp "ne" %n, %c1000 : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.cond_br %small, ^fill, ^exit
^fill:
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.br ^exit
^exit:
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_partial_fill(%n: i64, %k: i64) -> !llvm.ptr {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %c0_i8, %k) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_fill_with_ones(%n: i64) -> !llvm.ptr {
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %c1_i8, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_fill_after_change(%n: i64) -> !llvm.ptr {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.call @change(%p) : (!llvm.ptr) -> ()
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_volatile_fill(%n: i64) -> !llvm.ptr {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = true}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_fill_under_sanitizer(%n: i64) -> !llvm.ptr attributes {passthrough = ["sanitize_address"]} {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

llvm.func @keep_fill_without_builtin(%n: i64) -> !llvm.ptr attributes {passthrough = ["no-builtin-calloc"]} {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

module @defines_calloc {
llvm.func @malloc(i64) -> !llvm.ptr

llvm.func @calloc(%count: i64, %size: i64) -> !llvm.ptr {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %n = llvm.mul %count, %size : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

}

// CHECK-LABEL: module @lacks_calloc
// CHECK: llvm.func @calloc(i64, i64) -> !llvm.ptr
// CHECK: llvm.call @calloc
module @lacks_calloc {
llvm.func @malloc(i64) -> !llvm.ptr

llvm.func @remove_fill_and_declare(%n: i64) -> !llvm.ptr {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

}

// CHECK-LABEL: module @has_variant
// CHECK: llvm.func @get_zeroed{{.*}}["allockind", "17"]
// CHECK: llvm.call @get_zeroed(%arg0)
module @has_variant {
llvm.func @get(i64) -> (!llvm.ptr {llvm.noalias}) attributes {
  no_unwind, will_return,
  memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>,
  passthrough = [["allockind", "9"], ["allocsize", "4294967295"], ["alloc-family", "pool"], ["alloc-variant-zeroed", "get_zeroed"]]}

llvm.func @remove_fill_with_variant(%n: i64) -> !llvm.ptr {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @get(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}

}

module @has_false_variant {
llvm.func @get(i64) -> (!llvm.ptr {llvm.noalias}) attributes {no_unwind, will_return,
  memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>,
  passthrough = [["allockind", "9"], ["allocsize", "4294967295"], ["alloc-family", "pool"], ["alloc-variant-zeroed", "get"]]}
llvm.func @keep_fill_if_variant_does_not_zero(%n: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %p = llvm.call @get(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %zero, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %p : !llvm.ptr
}
}
