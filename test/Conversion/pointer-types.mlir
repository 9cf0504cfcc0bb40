// RUN: dse-opt %s --convert-memfx-to-llvm --allow-unregistered-dialect \
// RUN:   | FileCheck %s --implicit-check-not=memfx --implicit-check-not=unrealized

// The pass leaves the ops of other dialects, but no memfx type or attribute.

// CHECK: func.func @any_dialect(%arg0: !llvm.ptr, %arg1: i1) -> !llvm.ptr
func.func @any_dialect(%p: !memfx.ptr, %c: i1) -> !memfx.ptr {
  // CHECK: scf.if %arg1 -> (!llvm.ptr)
  %q = scf.if %c -> !memfx.ptr {
    %next = memfx.offset %p, 8
    scf.yield %next : !memfx.ptr
  } else {
    // CHECK: func.call @any_dialect(%arg0, %arg1) : (!llvm.ptr, i1) -> !llvm.ptr
    %same = memfx.call @any_dialect(%p, %c) : (!memfx.ptr, i1) -> !memfx.ptr
    scf.yield %same : !memfx.ptr
  }
  // CHECK: "toy.use"(%{{.*}}) : (!llvm.ptr) -> ()
  "toy.use"(%q) {memfx.operands = [#memfx.access<>]} : (!memfx.ptr) -> ()
  cf.br ^exit(%q : !memfx.ptr)
// CHECK: ^bb1(%{{.*}}: !llvm.ptr)
^exit(%r: !memfx.ptr):
  return %r : !memfx.ptr
}
