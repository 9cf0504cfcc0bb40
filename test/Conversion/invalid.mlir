// RUN: dse-opt %s --convert-memfx-to-llvm --split-input-file --verify-diagnostics

func.func private @malloc(index) -> !memfx.ptr

func.func @other_malloc() {
  // expected-error @below {{lowers to a call of @malloc, which must be an 'llvm.func'}}
  // expected-error @below {{failed to legalize}}
  %p = memfx.alloc 8
  return
}

// -----

func.func @pinned_terminator() {
  // expected-error @below {{cannot lower 'memfx.keep' on a terminator}}
  // expected-error @below {{failed to legalize}}
  return {memfx.keep}
}
