// Nothing may stand between a `musttail` call and its return, so there is no room
// for the barrier that keeps a pinned one.

// RUN: not dse-opt %s --convert-to-llvm 2>&1 | FileCheck %s

llvm.func @wipe(!llvm.ptr)
llvm.func @t(%p: !llvm.ptr) {
  // CHECK: :[[@LINE+1]]:3: error: cannot lower 'memfx.keep' on a musttail call
  llvm.call musttail @wipe(%p) {memfx.keep} : (!llvm.ptr) -> ()
  llvm.return
}
