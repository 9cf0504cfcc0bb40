// RUN: dse-opt %s --convert-memfx-to-llvm | FileCheck %s --implicit-check-not=calloc

// A CUDA device has no calloc.

// CHECK: llvm.call @malloc
// CHECK: llvm.intr.memset
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  func.func @zeroed() -> !memfx.ptr {
    %p = memfx.alloc zeroed 64
    return %p : !memfx.ptr
  }
}
