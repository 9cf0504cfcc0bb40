// RUN: dse-opt --memssa-opt %s | FileCheck %s

// The time to find the frame of a fill must not grow with its number of
// elements.

// CHECK-LABEL: @long_row
// CHECK: memref.subview %arg0[0] [1]
// CHECK: memref.subview %arg0[268435455] [1]
func.func @long_row(%x: memref<268435456xi8>, %a: i8, %b: i8) {
  linalg.fill ins(%a : i8) outs(%x : memref<268435456xi8>)
  %p = memref.subview %x[1] [268435454] [1] : memref<268435456xi8> to memref<268435454xi8, strided<[1], offset: 1>>
  linalg.fill ins(%b : i8) outs(%p : memref<268435454xi8, strided<[1], offset: 1>>)
  return
}
