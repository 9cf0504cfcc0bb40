// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// The rows of an argument need not be dense, whatever its layout says. A
// memref.copy between identity layouts would be lowered as if they were.

// CHECK-LABEL: func @read_source_by_its_strides
// CHECK:      %[[SOURCE:.*]] = memref.cast %arg0 {{.*}} to memref<?x?xi32, strided<[?, 1]>>
// CHECK:      memref.copy %[[SOURCE]], %arg1
func.func @read_source_by_its_strides(%a: memref<?x?xi32>, %out: memref<?x?xi32> {memfx.noalias}, %n: index, %i: index) -> i32 {
  %t = memref.alloc(%n, %n) : memref<?x?xi32>
  linalg.copy ins(%a : memref<?x?xi32>) outs(%t : memref<?x?xi32>)
  %old = memref.load %out[%i, %i] : memref<?x?xi32>
  memref.copy %t, %out : memref<?x?xi32> to memref<?x?xi32>
  return %old : i32
}
