// Stock mlir-opt parses, optimises and lowers `memfx`.

// RUN: mlir-opt %s --load-dialect-plugin=%plugin --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(memssa-dse,convert-to-llvm)' \
// RUN:   | FileCheck %s

// The parser runs before any pass could bring the dialect, and says so.
// RUN: not mlir-opt %s --load-pass-plugin=%plugin 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSING
// MISSING: error: {{.*}}unregistered dialect

// CHECK-LABEL: llvm.func @remove_overwritten
// CHECK-NEXT: llvm.store %arg2, %arg0
// CHECK-NEXT: llvm.return
func.func @remove_overwritten(%p: !memfx.ptr, %a: i32, %b: i32) {
  memfx.store %a, %p : i32
  memfx.store %b, %p : i32
  return
}
