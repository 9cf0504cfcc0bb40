// Stock mlir-opt gets the models with the passes, whether or not it is also
// given the dialect.

// RUN: mlir-opt %s --load-dialect-plugin=%plugin --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(memssa-dse)' | FileCheck %s
// RUN: mlir-opt %s --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(memssa-dse)' | FileCheck %s
// RUN: mlir-opt %s --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(func.func(memssa-opt))' | FileCheck %s

// The inliner does not ask its own pipeline what it depends on.
// DEFINE: %{inline} = --pass-pipeline='any(inline{default-pipeline=memssa-dse})'
// RUN: mlir-opt %s --load-dialect-plugin=%plugin --load-pass-plugin=%plugin \
// RUN:   %{inline} | FileCheck %s
// RUN: not mlir-opt %s --load-pass-plugin=%plugin %{inline} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSING
// MISSING: error: memssa-dse lacks its models: add --load-dialect-plugin

// The passes that only report see the same.
// RUN: dse-opt %s --memssa-infer-effects --memssa-print > %t.driver 2>&1
// RUN: mlir-opt %s --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(memssa-infer-effects,memssa-print)' \
// RUN:   > %t.plugin 2>&1
// RUN: diff %t.driver %t.plugin

// The pipeline brings the models and the dialects that its passes need.
// DEFINE: %{buffers} = %root/test/Conversion/Lowering/buffer-pipeline.mlir \
// DEFINE:   --pass-pipeline='builtin.module(memssa-buffer-pipeline{distinct-arguments})'
// RUN: dse-opt %{buffers} > %t.driver
// RUN: mlir-opt --load-pass-plugin=%plugin %{buffers} | diff %t.driver -

// CHECK-LABEL: @remove_overwritten
// CHECK-NEXT: memref.store %arg2
// CHECK-NEXT: return
func.func @remove_overwritten(%m: memref<i32>, %a: i32, %b: i32) {
  memref.store %a, %m[] : memref<i32>
  memref.store %b, %m[] : memref<i32>
  return
}
