// Upstream's lowering copies our attributes to functions that they no longer
// fit. They must then verify, promise nothing, and go with our lowering.

// RUN: dse-opt %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv \
// RUN:   | dse-opt --convert-memfx-to-llvm | FileCheck %s
// RUN: dse-opt %s --llvm-request-c-wrappers --convert-func-to-llvm \
// RUN:   | dse-opt --convert-to-llvm | FileCheck %s

// CHECK: llvm.func{{.*}} @clear(
// CHECK-NOT: {{memfx|memory_effects|writeonly}}
func.func private @clear(memref<4xf32> {memfx.memref = #memfx.access<writes(view)>})
    -> (memref<4xf32> {memfx.result = #memfx.fresh<>})
    attributes {memfx.effects = #memfx.effects<>}
