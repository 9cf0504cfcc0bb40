// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// What a program may rely on in the address of a temporary.

llvm.func @use(!llvm.ptr)
llvm.func @look(!llvm.ptr {llvm.nocapture, llvm.nonnull}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_unwind, will_return}

llvm.func internal @same(%a: !llvm.ptr, %b: !llvm.ptr) -> i8 {
  %x = llvm.load %a : !llvm.ptr -> i8
  %y = llvm.load %b : !llvm.ptr -> i8
  %c = llvm.icmp "eq" %a, %b : !llvm.ptr
  %s = llvm.add %x, %y : i8
  %r = llvm.select %c, %x, %s : i1, i8
  llvm.return %r : i8
}

// The callee compares its arguments, so only one may become the source.
// CHECK-LABEL: @keep_arguments_apart(
// CHECK: llvm.store %{{.*}}, %[[X:[0-9]+]]
// CHECK: "llvm.intr.memcpy"(%[[B:[0-9]+]], %[[X]],
// CHECK: llvm.call @same(%[[X]], %[[B]])
llvm.func @keep_arguments_apart(%v: i64) -> i8 {
  %n = llvm.mlir.constant(8 : i64) : i64
  %x = llvm.alloca %n x i16 {alignment = 1} : (i64) -> !llvm.ptr
  %a = llvm.alloca %n x i8 {alignment = 1} : (i64) -> !llvm.ptr
  %b = llvm.alloca %n x i8 {alignment = 1} : (i64) -> !llvm.ptr
  llvm.store %v, %x {alignment = 1} : i64, !llvm.ptr
  "llvm.intr.memcpy"(%a, %x, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%b, %x, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.call @same(%a, %b) : (!llvm.ptr, !llvm.ptr) -> i8
  llvm.return %r : i8
}

// With a size of zero, the source may be null.
// CHECK-LABEL: @keep_copy_of_maybe_null(
// CHECK: llvm.intr.memcpy
llvm.func @keep_copy_of_maybe_null(%p: !llvm.ptr, %n: i64) {
  %t = llvm.alloca %n x i8 {alignment = 1} : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%t, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @look(%t) : (!llvm.ptr) -> ()
  llvm.return
}

// Above the mark, each iteration would leak its object.
// CHECK-LABEL: @keep_alloca_after_stacksave(
// CHECK: llvm.intr.stacksave
// CHECK-NEXT: llvm.alloca
llvm.func @keep_alloca_after_stacksave(%v: i64, %m: i64) {
  %n = llvm.mlir.constant(8 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.br ^loop
^loop:
  llvm.store %v, %t : i64, !llvm.ptr
  %s = llvm.intr.stacksave : !llvm.ptr
  %h = llvm.alloca %m x i8 {alignment = 8} : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%h, %t, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @use(%h) : (!llvm.ptr) -> ()
  llvm.intr.stackrestore %s : !llvm.ptr
  llvm.br ^loop
}

// Without the attribute, most targets would take the store to be aligned to 8.
// CHECK-LABEL: @state_implied_alignment(
// CHECK-NEXT: llvm.store %arg0, %arg1 {alignment = 4 : i64}
llvm.func @state_implied_alignment(%v: i64, %o: !llvm.ptr) {
  %n = llvm.mlir.constant(8 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.store %v, %t : i64, !llvm.ptr
  "llvm.intr.memcpy"(%o, %t, %n) <{isVolatile = false, arg_attrs = [{llvm.align = 4}, {}, {}]}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
