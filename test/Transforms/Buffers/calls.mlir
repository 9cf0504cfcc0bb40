// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A callee gets the other side of a copy instead of a temporary.

#writes = #llvm.memory_effects<other = none, argMem = write, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
#reads = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
llvm.func @produce(!llvm.ptr {llvm.nocapture}) attributes {memory_effects = #writes, no_unwind, will_return}
llvm.func @produce_or_throw(!llvm.ptr {llvm.nocapture}) attributes {memory_effects = #writes, will_return}
llvm.func @produce_or_exit(!llvm.ptr {llvm.nocapture}) attributes {memory_effects = #writes, no_unwind}
llvm.func @produce_from_anything(!llvm.ptr {llvm.nocapture}) attributes {no_unwind, will_return}
llvm.func @inspect(!llvm.ptr {llvm.nocapture}) -> i32 attributes {memory_effects = #reads}
llvm.func @show(!llvm.ptr {llvm.nocapture, llvm.readonly})
llvm.func @by_value(!llvm.ptr {llvm.byval = !llvm.array<16 x i8>, llvm.align = 8 : i64})
llvm.func @capture(!llvm.ptr)

// CHECK-LABEL: @call_slot(
// CHECK-NEXT: llvm.call @produce(%arg0)
// CHECK-NEXT: return
llvm.func @call_slot(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.call @produce(%t) : (!llvm.ptr) -> ()
  "llvm.intr.memcpy"(%p, %t, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_underaligned_target(
// CHECK: memcpy
llvm.func @keep_underaligned_target(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.call @produce(%t) : (!llvm.ptr) -> ()
  "llvm.intr.memcpy"(%p, %t, %n) <{arg_attrs = [{llvm.align = 4 : i64}, {llvm.align = 4 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_may_unwind(
// CHECK: memcpy
llvm.func @keep_may_unwind(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.call @produce_or_throw(%t) : (!llvm.ptr) -> ()
  "llvm.intr.memcpy"(%p, %t, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_may_not_return(
// CHECK: memcpy
llvm.func @keep_may_not_return(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.call @produce_or_exit(%t) : (!llvm.ptr) -> ()
  "llvm.intr.memcpy"(%p, %t, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_callee_sees_target(
// CHECK: memcpy
llvm.func @keep_callee_sees_target(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.call @produce_from_anything(%t) : (!llvm.ptr) -> ()
  "llvm.intr.memcpy"(%p, %t, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// The target's alignment is raised.
// CHECK-LABEL: @local_captured_later(
// CHECK: %[[A:.*]] = llvm.alloca {{.*}} {alignment = 8
// CHECK-NEXT: llvm.call @produce_from_anything(%[[A]])
// CHECK-NEXT: llvm.call @capture(%[[A]])
llvm.func @local_captured_later() {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  %a = llvm.alloca %n x i8 {alignment = 1} : (i64) -> !llvm.ptr
  llvm.call @produce_from_anything(%t) : (!llvm.ptr) -> ()
  "llvm.intr.memcpy"(%a, %t, %n) <{arg_attrs = [{llvm.align = 1 : i64}, {llvm.align = 1 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @capture(%a) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_local_captured_before(
// CHECK: memcpy
llvm.func @keep_local_captured_before() {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  %a = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.call @capture(%a) : (!llvm.ptr) -> ()
  llvm.call @produce_from_anything(%t) : (!llvm.ptr) -> ()
  "llvm.intr.memcpy"(%a, %t, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_temporary_captured(
// CHECK: memcpy
llvm.func @keep_temporary_captured() {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  %a = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.call @capture(%t) : (!llvm.ptr) -> ()
  "llvm.intr.memcpy"(%a, %t, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @capture(%a) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @target_starts_late(
// CHECK: llvm.intr.lifetime.start %[[A:.*]] :
// CHECK-NEXT: llvm.call @produce_or_throw(%[[A]])
// CHECK-NOT: memcpy
llvm.func @target_starts_late() {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  %a = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.call @produce_or_throw(%t) : (!llvm.ptr) -> ()
  llvm.intr.lifetime.start %a : !llvm.ptr
  "llvm.intr.memcpy"(%a, %t, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @capture(%a) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @read_only_argument(
// CHECK-NEXT: llvm.call @inspect(%arg0)
llvm.func @read_only_argument(%p: !llvm.ptr, %out: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%t, %p, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.call @inspect(%t) : (!llvm.ptr) -> i32
  llvm.store %r, %out : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_callee_may_write_source(
// CHECK: memcpy
llvm.func @keep_callee_may_write_source(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%t, %p, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @show(%t) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @by_value_argument(
// CHECK-NEXT: llvm.call @by_value(%arg0)
llvm.func @by_value_argument(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%t, %p, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @by_value(%t) : (!llvm.ptr {llvm.byval = !llvm.array<16 x i8>, llvm.align = 8 : i64}) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_underaligned_source(
// CHECK: memcpy
llvm.func @keep_underaligned_source(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%t, %p, %n) <{arg_attrs = [{llvm.align = 4 : i64}, {llvm.align = 4 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @by_value(%t) : (!llvm.ptr {llvm.byval = !llvm.array<16 x i8>, llvm.align = 8 : i64}) -> ()
  llvm.return
}

llvm.func internal @are_equal(%a: !llvm.ptr, %b: !llvm.ptr) {
  %equal = llvm.icmp "eq" %a, %b : !llvm.ptr
  llvm.store %equal, %a : i1, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_callee_compares(
// CHECK: memcpy
llvm.func @keep_callee_compares(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 {alignment = 8} : (i64) -> !llvm.ptr
  llvm.call @are_equal(%t, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy"(%p, %t, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
