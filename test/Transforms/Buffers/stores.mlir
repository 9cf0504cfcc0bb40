// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// Neighbouring stores of one repeated byte become a fill.

func.func private @may_throw() attributes {memfx.effects = #memfx.effects<may_unwind>}

// CHECK-LABEL: @mixed_types_in_any_order
// CHECK-NOT: llvm.store
// CHECK: %[[SIZE:.*]] = llvm.mlir.constant(20 : i64)
// CHECK-NEXT: "llvm.intr.memset"(%arg0, %{{.*}}, %[[SIZE]]) <{arg_attrs = [{llvm.align = 16
// CHECK-NEXT: return
llvm.func @mixed_types_in_any_order(%p: !llvm.ptr) {
  %int = llvm.mlir.constant(0 : i64) : i64
  %float = llvm.mlir.constant(0.0 : f32) : f32
  %p8 = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %p16 = llvm.getelementptr inbounds %p[16] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %float, %p16 : f32, !llvm.ptr
  llvm.store %int, %p {alignment = 16} : i64, !llvm.ptr
  llvm.store %int, %p8 : i64, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @extends_fill_past_other_bytes
// CHECK: memfx.load
// CHECK: memfx.fill %{{.*}}, %arg0, 33
// CHECK-NEXT: return
func.func @extends_fill_past_other_bytes(%p: !memfx.ptr) -> i8 {
  %c = arith.constant 7 : i8
  %q = memfx.offset %p, 32
  memfx.fill %c, %p, 32
  %v = memfx.load %q : i8
  memfx.store %c, %q : i8
  return %v : i8
}

// CHECK-LABEL: @keep_read_between
// CHECK-NOT: memfx.fill
func.func @keep_read_between(%p: !memfx.ptr, %other: !memfx.ptr) -> i8 {
  %c = arith.constant 0 : i64
  %q = memfx.offset %p, 8
  memfx.store %c, %p : i64
  %v = memfx.load %other : i8
  memfx.store %c, %q : i64
  return %v : i8
}

// CHECK-LABEL: @keep_unwinding_between
// CHECK-NOT: memfx.fill
func.func @keep_unwinding_between(%p: !memfx.ptr) {
  %c = arith.constant 0 : i64
  %q = memfx.offset %p, 8
  memfx.store %c, %p : i64
  func.call @may_throw() : () -> ()
  memfx.store %c, %q : i64
  return
}

// CHECK-LABEL: @keep_gap_other_byte_and_volatile
// CHECK-NOT: memfx.fill
func.func @keep_gap_other_byte_and_volatile(%p: !memfx.ptr) {
  %zero = arith.constant 0 : i64
  %ones = arith.constant -1 : i64
  %p9 = memfx.offset %p, 9
  %p17 = memfx.offset %p, 17
  %p25 = memfx.offset %p, 25
  memfx.store %zero, %p : i64
  memfx.store %zero, %p9 : i64
  memfx.store %ones, %p17 : i64
  memfx.store volatile %ones, %p25 : i64
  return
}

// Twelve bytes take two stores anyway.
// CHECK-LABEL: @keep_no_saving
// CHECK-NOT: memfx.fill
func.func @keep_no_saving(%p: !memfx.ptr) {
  %long = arith.constant 0 : i64
  %short = arith.constant 0 : i32
  %q = memfx.offset %p, 8
  memfx.store %long, %p : i64
  memfx.store %short, %q : i32
  return
}

// CHECK-LABEL: @keep_without_library
// CHECK-NOT: memset
llvm.func @keep_without_library(%p: !llvm.ptr) attributes {passthrough = ["no-builtins"]} {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %q = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %zero, %p : i64, !llvm.ptr
  llvm.store %zero, %q : i64, !llvm.ptr
  llvm.return
}
