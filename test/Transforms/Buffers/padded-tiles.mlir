// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A tile needs its padding only if the copy into it is partial.

!tile = memref<32x64xf32>
!part = memref<?x64xf32, strided<[64, 1]>>

// CHECK-LABEL: @guard(
// CHECK:       %[[PARTIAL:.*]] = arith.cmpi ne, %arg2, %c32
// CHECK-NEXT:  scf.if %[[PARTIAL]]
// CHECK-NEXT:  linalg.fill
func.func @guard(%a: !part, %t: !tile {llvm.noalias}, %n: index, %v: f32) {
  scf.execute_region {
    linalg.fill ins(%v : f32) outs(%t : !tile)
    %part = memref.subview %t[0, 0] [%n, 64] [1, 1] : !tile to !part
    memref.copy %a, %part : !part to !part
    scf.yield
  }
  return
}

// CHECK-LABEL: @keep_if_source_may_be_the_tile(
// CHECK-NEXT:  linalg.fill
func.func @keep_if_source_may_be_the_tile(%a: !part, %t: !tile, %n: index, %v: f32) {
  linalg.fill ins(%v : f32) outs(%t : !tile)
  %part = memref.subview %t[0, 0] [%n, 64] [1, 1] : !tile to !part
  memref.copy %a, %part : !part to !part
  return
}

// CHECK-LABEL: @keep_if_read_first(
// CHECK-NEXT:  linalg.fill
func.func @keep_if_read_first(%a: !part, %t: !tile {llvm.noalias}, %n: index, %i: index, %v: f32) -> f32 {
  linalg.fill ins(%v : f32) outs(%t : !tile)
  %x = memref.load %t[%i, %i] : !tile
  %part = memref.subview %t[0, 0] [%n, 64] [1, 1] : !tile to !part
  memref.copy %a, %part : !part to !part
  return %x : f32
}

// CHECK-LABEL: @keep_if_columns_are_left(
// CHECK-NEXT:  linalg.fill
func.func @keep_if_columns_are_left(%a: memref<?x63xf32>, %t: !tile {llvm.noalias}, %n: index, %v: f32) {
  linalg.fill ins(%v : f32) outs(%t : !tile)
  %part = memref.subview %t[0, 0] [%n, 63] [1, 1] : !tile to memref<?x63xf32, strided<[64, 1]>>
  memref.copy %a, %part : memref<?x63xf32> to memref<?x63xf32, strided<[64, 1]>>
  return
}
