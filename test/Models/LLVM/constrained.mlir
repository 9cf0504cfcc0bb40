// RUN: %check-dse %s
// RUN: dse-opt %s --memssa-opt | FileCheck %s

// Constrained ops are pure, but use the floating-point environment.

llvm.func @fesetround(i32) -> i32
llvm.func @use(f32)

// The conversion raises the overflow flag.
// CHECK-LABEL: @keep_conversion_of_dead_store
// CHECK: llvm.intr.experimental.constrained.fptrunc
llvm.func @keep_conversion_of_dead_store(%x: f64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %local = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  %narrow = llvm.intr.experimental.constrained.fptrunc %x dynamic strict : f64 to f32
  llvm.store %narrow, %local {expect.dead} : f32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_store_in_other_rounding_mode
llvm.func @keep_store_in_other_rounding_mode(%table: !llvm.ptr {llvm.noalias}, %n: i64, %mode: i32) -> i32 {
  %first = llvm.intr.experimental.constrained.sitofp %n dynamic ignore : i64 to f32
  %status = llvm.call @fesetround(%mode) : (i32) -> i32
  %second = llvm.intr.experimental.constrained.sitofp %n dynamic ignore : i64 to f32
  %i = llvm.fptosi %first : f32 to i64
  %j = llvm.fptosi %second : f32 to i64
  %p = llvm.getelementptr %table[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %q = llvm.getelementptr %table[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  // CHECK-COUNT-2: llvm.store
  llvm.store %mode, %p {expect.live} : i32, !llvm.ptr
  llvm.store %status, %q : i32, !llvm.ptr
  // CHECK: llvm.load
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @keep_conversion_after_change_of_mode
// CHECK: llvm.call @fesetround
// CHECK: llvm.intr.experimental.constrained.uitofp
llvm.func @keep_conversion_after_change_of_mode(%table: !llvm.ptr {llvm.noalias}, %n: i64) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.br ^loop(%zero : i32)
^loop(%mode: i32):
  %next = llvm.call @fesetround(%mode) {no_unwind, will_return} : (i32) -> i32
  %real = llvm.intr.experimental.constrained.uitofp %n dynamic ignore : i64 to f32
  %index = llvm.fptoui %real : f32 to i64
  %at = llvm.getelementptr %table[%index] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %v = llvm.load %at : !llvm.ptr -> f32
  llvm.call @use(%v) : (f32) -> ()
  %done = llvm.icmp "eq" %next, %zero : i32
  llvm.cond_br %done, ^exit, ^loop(%next : i32)
^exit:
  llvm.return
}

// CHECK-LABEL: @keep_named_intrinsic
// CHECK: llvm.call_intrinsic
llvm.func @keep_named_intrinsic(%x: f32, %p: !llvm.ptr) {
  %sum = llvm.call_intrinsic "llvm.experimental.constrained.fadd"(%x, %x) : (f32, f32) -> f32
  llvm.store %sum, %p {expect.dead} : f32, !llvm.ptr
  llvm.store %x, %p : f32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @remove_past_conversion
llvm.func @remove_past_conversion(%p: !llvm.ptr, %x: f64, %y: f32) {
  llvm.store %y, %p {expect.dead} : f32, !llvm.ptr
  %narrow = llvm.intr.experimental.constrained.fptrunc %x dynamic strict : f64 to f32
  llvm.store %narrow, %p {expect.live} : f32, !llvm.ptr
  llvm.return
}
