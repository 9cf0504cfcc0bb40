// `--normalize-memrefs` moves the elements of an argument and keeps its
// attributes. Bytes inferred under the old layout then name other elements:
// `writes(4 bytes)` stays on a function that writes bytes 8 to 12. @main returns 7.

// RUN: dse-opt %s --pass-pipeline='builtin.module(memssa-infer-effects,normalize-memrefs,func.func(memssa-opt))' \
// RUN:   | FileCheck %s

// CHECK-LABEL: func.func @main
// CHECK: call @set
// CHECK: %[[V:.*]] = affine.load
// CHECK: return %[[V]]

func.func private @set(%m: memref<4xi32, affine_map<(d0) -> (d0 + 2)>>) {
  %c = arith.constant 7 : i32
  affine.store %c, %m[0] : memref<4xi32, affine_map<(d0) -> (d0 + 2)>>
  return
}
func.func @main() -> i32 {
  %a = memref.alloc() : memref<4xi32, affine_map<(d0) -> (d0 + 2)>>
  %c = arith.constant 1 : i32
  affine.store %c, %a[0] : memref<4xi32, affine_map<(d0) -> (d0 + 2)>>
  call @set(%a) : (memref<4xi32, affine_map<(d0) -> (d0 + 2)>>) -> ()
  %v = affine.load %a[0] : memref<4xi32, affine_map<(d0) -> (d0 + 2)>>
  return %v : i32
}
