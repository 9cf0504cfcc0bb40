// RUN: dse-opt --memssa-copy-opt %s | FileCheck %s

// A function without builtins may be built for a target that has no memcpy. A
// memref.copy is lowered to one, so the loop must stay, as it does in LLVM.

// CHECK-LABEL: func.func @no_builtins
// CHECK-NOT: memref.copy
// CHECK: return
func.func @no_builtins(%from: memref<4096xi32>, %i: index, %x: i32, %j: index) -> i32
    attributes {passthrough = ["no-builtins"]} {
  %t = memref.alloca() : memref<4096xi32>
  affine.for %k = 0 to 4096 {
    %v = affine.load %from[%k] : memref<4096xi32>
    affine.store %v, %t[%k] : memref<4096xi32>
  }
  memref.store %x, %t[%i] : memref<4096xi32>
  %r = memref.load %t[%j] : memref<4096xi32>
  return %r : i32
}
