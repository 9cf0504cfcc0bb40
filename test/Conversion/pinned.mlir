// DEFINE: %{optimise} = dse-opt --convert-to-llvm --reconcile-unrealized-casts \
// DEFINE:   | mlir-translate --mlir-to-llvmir | opt -O2 -S
// RUN: cat %s | %{optimise} | FileCheck %s

// Without the pins, LLVM removes every one of these writes.
// RUN: sed 's/{memfx.keep}//' %s | %{optimise} | FileCheck %s --check-prefix=GONE
// GONE-NOT: {{store i|llvm.mem}}
// GONE: ret void
// GONE-NOT: {{store i|llvm.mem}}

// CHECK-LABEL: @pinned_store(
// CHECK: store volatile i32
func.func @pinned_store(%x: i32) {
  %secret = memfx.alloca 4
  memfx.store %x, %secret {memfx.keep} : i32
  return
}

// CHECK-LABEL: @pinned_fill(
// CHECK: llvm.memset{{.*}}, i8 0, i64 100, i1 true)
func.func @pinned_fill() {
  %zero = arith.constant 0 : i8
  %secret = memfx.alloc 100
  memfx.fill %zero, %secret, 100 {memfx.keep}
  memfx.free %secret
  return
}

// CHECK-LABEL: @pinned_copy(
// CHECK: llvm.mem{{cpy|move}}{{.*}}, i64 100, i1 true)
func.func @pinned_copy(%source: !memfx.ptr) {
  %secret = memfx.alloca 100
  memfx.copy %source to %secret, 100 {memfx.keep}
  return
}

llvm.func internal @wipe(%p: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  llvm.store %zero, %p : i64, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @pinned_call(
// CHECK: store i64 0
func.func @pinned_call() {
  %secret = memfx.alloca zeroed 8
  %raw = memfx.to_llvm %secret
  memfx.call @wipe(%raw) {memfx.keep} : (!llvm.ptr) -> ()
  return
}

// CHECK-LABEL: @pinned_memref_store(
// CHECK: store i32
func.func @pinned_memref_store(%x: i32) {
  %secret = memref.alloca() : memref<i32>
  memref.store %x, %secret[] {memfx.keep} : memref<i32>
  return
}
